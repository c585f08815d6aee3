package web

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/web/address"
	"matrizoculta/web/present"
	"matrizoculta/web/view"
)

const (
	// heartbeat lets both ends of a quiet stream tell that the other is there.
	heartbeat = 15 * time.Second
	// stallTimeout is how long a write may wait for a phone that stopped reading.
	stallTimeout = 20 * time.Second
	// hostPace is the least time between two redraws of the host's page, so that
	// their cost does not grow with how many students act.
	hostPace = 100 * time.Millisecond
)

// frame returns the room as it stands and the fragments that bring a page that
// shows a phase up to date.
type frame func(shown string) (classroom.Snapshot, []view.Fragment, error)

// streamRoom keeps a room's page current. There is no queue of events: each
// stream draws the present state whenever there may be a new one, so a slow
// reader holds up nobody and one that reconnects has missed nothing.
func (s *Server) streamRoom(x *roomExchange) error {
	draw, pace := studentFrame(x), time.Duration(0)
	role, seated := x.query[address.RoleParam], x.room.IsSeated(x.token)
	if x.hostKey != "" && (role == address.AsHost || role == "" && !seated) {
		if err := s.stockShelf(x); err != nil {
			return err
		}
		draw, pace = s.hostFrame(x), hostPace
	} else if !seated {
		return classroom.ErrNoSeat
	}
	connection := http.NewResponseController(x.w)
	_ = connection.SetReadDeadline(time.Time{}) // only a test's recorder has no deadlines
	x.w.Header().Set("X-Accel-Buffering", "no") // for nginx

	for shown := x.query[address.PhaseParam]; ; {
		var snapshot classroom.Snapshot
		var events []byte
		var over error
		// A reveal wakes every stream at once. Drawing a few at a time bounds the memory.
		err := s.drawing.inTurn(x.r.Context(), func() (err error) {
			var fragments []view.Fragment
			if snapshot, fragments, over = draw(shown); over != nil {
				_, heading, text := x.describe(over)
				fragments = x.Farewell(x.room.Code(), errors.Is(over, classroom.ErrNoSeat), heading, text)
			}
			events, err = encodeFragments(x.w, x.r, fragments)
			return err
		})
		if err != nil {
			return err
		}
		_ = connection.SetWriteDeadline(time.Now().Add(stallTimeout))
		if err := sendEvents(x.w, events); err != nil || over != nil || x.r.Method == http.MethodHead {
			return err
		}
		shown = snapshot.Phase()

		time.Sleep(pace)
		select {
		case <-snapshot.Changed:
		case <-time.After(min(heartbeat, cmp.Or(snapshot.Remaining, heartbeat))):
		case <-x.r.Context().Done():
			return nil
		case <-s.closing:
			return nil
		}
	}
}

func studentFrame(x *roomExchange) frame {
	return func(shown string) (classroom.Snapshot, []view.Fragment, error) {
		snapshot, err := x.room.ForStudent(x.r.Context(), x.token)
		if err != nil || snapshot.Phase() == shown {
			return snapshot.Snapshot, present.Clock(snapshot.Snapshot).Ticker(), err
		}
		return snapshot.Snapshot, x.StudentView(snapshot, nil).Page().Parts, nil
	}
}

func (s *Server) hostFrame(x *roomExchange) frame {
	return func(shown string) (classroom.Snapshot, []view.Fragment, error) {
		snapshot, err := x.room.ForHost(x.r.Context())
		if err != nil || snapshot.Phase() == shown {
			return snapshot.Snapshot, x.Attendance(snapshot).Ticker(), err
		}
		return snapshot.Snapshot, s.panel(x, snapshot).Parts, nil
	}
}
