package handler

import (
	"io"
	"time"

	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
)

// pollFor is how long a page's question about the teams' files may go unanswered.
const pollFor = 25 * time.Second

// awaitSave answers once the teams' files are not at the version that the page has, or after
// a while. The answer is the address at which to ask next, which names their present version.
func (s *Site) awaitSave(x *exchange.Exchange) error {
	if version, changed := s.Teams.Version(); version == x.Query[address.VersionParam] {
		select {
		case <-changed:
		case <-time.After(pollFor):
		case <-x.Context().Done():
		case <-s.Closing:
		}
	}
	version, _ := s.Teams.Version()
	x.NoStore()
	return x.SendText(address.Watch(version).String())
}

func downloadStarter(x *exchange.Exchange) error {
	return x.Download("equipe.py", "text/x-python; charset=utf-8", func(w io.Writer) error {
		_, err := io.WriteString(w, x.Language.T("guide.starter"))
		return err
	})
}
