package classroom

import (
	"context"
	"sync"
	"time"
)

const (
	tickEvery = time.Second
	// maxStep is how far the clock runs past its stored reading.
	maxStep = 2 * tickEvery
)

// clock is the time that deadlines are set in. It advances only as its reading is
// stored, so a round loses no time while the program is down, the computer sleeps
// or the disk fails. With no deadline ahead it stands still, and writes nothing.
type clock struct {
	store Store
	wall  func() time.Time

	mu sync.Mutex
	// The clock showed reading at the wall time readAt, and stops at until.
	reading, readAt, until time.Time
}

// load takes up the stored reading, once.
func (c *clock) load(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.reading.IsZero() {
		return nil
	}
	reading, err := c.store.LoadClock(ctx)
	if err != nil {
		return err
	}
	c.reading, c.until = reading, reading
	return nil
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.at(c.wall())
}

func (c *clock) at(wall time.Time) time.Time {
	return c.reading.Add(min(wall.Sub(c.readAt), maxStep, c.until.Sub(c.reading)))
}

// runUntil keeps the clock running at least up to a deadline.
func (c *clock) runUntil(deadline time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !deadline.After(c.until) {
		return
	}
	wall := c.wall()
	if c.at(wall).Equal(c.until) {
		c.reading, c.readAt = c.until, wall
	}
	c.until = deadline
}

// reaches reports whether the clock will run as far as a deadline.
func (c *clock) reaches(deadline time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !deadline.After(c.until)
}

func (c *clock) tick(ctx context.Context) error {
	c.mu.Lock()
	wall := c.wall()
	reading := c.at(wall)
	stopped := reading.Equal(c.reading)
	c.mu.Unlock()
	if stopped {
		return nil
	}
	if err := c.store.SaveClock(ctx, reading); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reading, c.readAt = reading, wall
	return nil
}

// KeepTime runs the clock of all timed rounds until ctx is done.
func (rs *Rooms) KeepTime(ctx context.Context) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = rs.clock.tick(ctx) // the clock waits for the disk, as the students' guesses do
		case <-ctx.Done():
			return
		}
	}
}
