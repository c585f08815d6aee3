package slow

import (
	"time"

	"matrizoculta/internal/jobs"
	"matrizoculta/web/exchange"
	"matrizoculta/web/view"
)

const (
	// redrawEvery is the least time between two drawings of a page while results come in.
	redrawEvery = 150 * time.Millisecond
	pulseEvery  = 3 * time.Second
)

// openPage is a page that a browser has open while its batch runs.
type openPage struct {
	x     *exchange.Exchange
	batch *jobs.Batch
	show  func() error

	drawn jobs.Progress
	sent  time.Time
}

// keepUp sends the page again if the batch has moved on, or else a pulse if one is due.
func (p *openPage) keepUp() error {
	if !exchange.WantsFragments(p.x.Request) {
		return nil
	}
	progress, silence := p.batch.Progress(), time.Since(p.sent)
	isFirstDraft := progress.HasDraft() && !p.drawn.HasDraft()
	switch {
	case isFirstDraft || progress != p.drawn && silence >= redrawEvery:
		p.drawn, p.sent = progress, time.Now()
		return p.show()
	case silence >= pulseEvery:
		p.sent = time.Now()
		return sendPulse(p.x)
	default:
		return nil
	}
}

// sendPulse keeps an open page from taking a long silence for a server that has gone.
func sendPulse(x *exchange.Exchange) error {
	x.ExtendDeadline()
	return x.SendFragments(view.Pulse())
}
