package web

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"matrizoculta/internal/sqlite"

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
	// leastWait keeps a stream from spinning while the rounds' clock is held up just short of a deadline.
	leastWait = 200 * time.Millisecond
)

// frame is the room as it stands, and the fragments that bring a page up to date with it.
type frame struct {
	classroom.Snapshot
	phase     string
	fragments []view.Fragment
}

// drawFrame returns the frame for a page that shows a phase.
type drawFrame func(shown string) (frame, error)

// streamRoom keeps a room's page current. There is no queue of events: each
// stream draws the present state whenever there may be a new one, so a slow
// reader holds up nobody and one that reconnects has missed nothing.
func (s *Server) streamRoom(x *roomExchange) error {
	draw, pace := studentFrame(x), time.Duration(0)
	role, seated := x.query[address.RoleParam], x.room.IsSeated(x.token)
	if x.hostKey != "" && (role == address.AsHost || role == "" && !seated) {
		draw, pace = s.hostFrame(x), hostPace
	} else if !seated {
		return classroom.ErrNoSeat
	}
	connection := http.NewResponseController(x.w)
	_ = connection.SetReadDeadline(time.Time{}) // only a test's recorder has no deadlines
	x.w.Header().Set("X-Accel-Buffering", "no") // for nginx

	for shown := x.query[address.PhaseParam]; ; {
		var f frame
		var events []byte
		var over error
		// A reveal wakes every stream at once. Drawing a few at a time bounds the memory.
		err := s.drawingStreams.inTurn(x.r.Context(), func() (err error) {
			f, over = draw(shown)
			if errors.Is(over, sqlite.ErrStorage) {
				return over // the page will ask again
			} else if over != nil {
				_, heading, text := x.describe(over)
				f.fragments = x.Farewell(x.room.Code(), errors.Is(over, classroom.ErrNoSeat), heading, text)
			}
			events, err = encodeFragments(x.w, x.r, f.fragments)
			return err
		})
		if err != nil {
			return err
		}
		_ = connection.SetWriteDeadline(time.Now().Add(stallTimeout))
		if err := sendEvents(x.w, events); err != nil || over != nil || x.r.Method == http.MethodHead {
			return err
		}
		shown = f.phase

		time.Sleep(pace)
		select {
		case <-f.Changed:
		case <-time.After(min(heartbeat, max(cmp.Or(f.Remaining, heartbeat), leastWait))):
		case <-x.r.Context().Done():
			return nil
		case <-s.closing:
			return nil
		}
	}
}

func studentFrame(x *roomExchange) drawFrame {
	return func(shown string) (frame, error) {
		snapshot, err := x.room.ForStudent(x.r.Context(), x.token)
		f := frame{snapshot.Snapshot, snapshot.Phase(), present.Clock(snapshot.Snapshot).Ticker()}
		if err == nil && f.phase != shown {
			f.fragments = x.StudentView(snapshot, nil).Page().Parts
		}
		return f, err
	}
}

func (s *Server) hostFrame(x *roomExchange) drawFrame {
	return func(shown string) (frame, error) {
		snapshot, err := x.room.ForHost(x.r.Context())
		reach := s.network.reach(x.r)
		f := frame{snapshot.Snapshot, present.HostPhase(snapshot, reach), x.Attendance(snapshot).Ticker()}
		if err != nil || f.phase == shown {
			return f, err
		}
		page, err := s.panel(x, snapshot, reach)
		f.fragments = page.Parts
		return f, err
	}
}
