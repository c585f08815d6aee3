package classroom

import "context"

// Tick is one beat of [Rooms.KeepTime].
func (rs *Rooms) Tick(ctx context.Context) error { return rs.clock.tick(ctx) }
