package handler

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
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
	room      classroom.Snapshot
	phase     string
	fragments []view.Fragment
}

// drawFrame returns the frame for a page that shows a phase.
type drawFrame func(shown string) (frame, error)

// streamRoom keeps a room's page current. There is no queue of events: each
// stream draws the present state whenever there may be a new one, so a slow
// reader holds up nobody and one that reconnects has missed nothing.
func (s *Site) streamRoom(x *exchange.Exchange, v visit) error {
	draw, pace := studentFrame(x, v), time.Duration(0)
	role, seated := x.Query[address.RoleParam], v.room.IsSeated(x.Token)
	if v.hostKey != "" && (role == address.AsHost || role == "" && !seated) {
		draw, pace = s.hostFrame(x, v), hostPace
	} else if !seated {
		return classroom.ErrNoSeat
	}
	connection := http.NewResponseController(x.Writer)
	_ = connection.SetReadDeadline(time.Time{})      // only a test's recorder has no deadlines
	x.Writer.Header().Set("X-Accel-Buffering", "no") // for nginx

	for shown := x.Query[address.PhaseParam]; ; {
		var f frame
		var events []byte
		var over error
		err := s.DrawingStreams.Do(x.Context(), func() (err error) {
			f, over = draw(shown)
			if errors.Is(over, sqlite.ErrStorage) {
				return over // the page will ask again
			} else if over != nil {
				p := problem.Describe(x.Language, over)
				f.fragments = x.Pages.Farewell(v.room.Code(), errors.Is(over, classroom.ErrNoSeat), p.Heading, p.Text)
			}
			events, err = x.EncodeFragments(f.fragments)
			return err
		})
		if err != nil {
			return err
		}
		_ = connection.SetWriteDeadline(time.Now().Add(stallTimeout))
		if err := x.SendEvents(events); err != nil || over != nil || x.Request.Method == http.MethodHead {
			return err
		}
		shown = f.phase

		time.Sleep(pace)
		select {
		case <-f.room.Changed:
		case <-time.After(min(heartbeat, max(cmp.Or(f.room.Remaining, heartbeat), leastWait))):
		case <-x.Context().Done():
			return nil
		case <-s.Closing:
			return nil
		}
	}
}

func studentFrame(x *exchange.Exchange, v visit) drawFrame {
	return func(shown string) (frame, error) {
		snapshot, err := v.room.ForStudent(x.Context(), x.Token)
		f := frame{snapshot.Snapshot, snapshot.Phase(), present.Clock(snapshot.Snapshot).Ticker()}
		if err == nil && f.phase != shown {
			f.fragments, err = x.Pages.StudentView(snapshot, nil).Page().Parts(x.Context())
		}
		return f, err
	}
}

func (s *Site) hostFrame(x *exchange.Exchange, v visit) drawFrame {
	return func(shown string) (frame, error) {
		snapshot, err := v.room.ForHost(x.Context())
		reach := s.Network.Reach(x.Request)
		f := frame{snapshot.Snapshot, present.HostPhase(snapshot, reach), x.Pages.Attendance(snapshot).Ticker()}
		if err != nil || f.phase == shown {
			return f, err
		}
		page, err := s.drawPanel(x, snapshot)
		if err != nil {
			return f, err
		}
		f.fragments, err = page.Parts(x.Context())
		return f, err
	}
}
