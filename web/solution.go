package web

import (
	"io"
	"net/http"
	"time"
)

// pollFor is how long a page's question about the solutions may go unanswered.
const pollFor = 25 * time.Second

// awaitSave answers with the version of the teams' files once it is not the one
// that the page has, or after a while.
func (s *Server) awaitSave(x *exchange) error {
	if version, changed := s.solutions.Version(); version == x.query["v"] {
		select {
		case <-changed:
		case <-time.After(pollFor):
		case <-x.r.Context().Done():
		case <-s.closing:
		}
	}
	version, _ := s.solutions.Version()
	x.w.Header().Set("Cache-Control", "no-store")
	x.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	x.w.WriteHeader(http.StatusOK)
	_, err := io.WriteString(x.w, version)
	return gone(err)
}

func downloadStarter(x *exchange) error {
	return x.download("equipe.py", "text/x-python; charset=utf-8", func(w io.Writer) error {
		_, err := io.WriteString(w, x.T("guide.starter"))
		return err
	})
}
