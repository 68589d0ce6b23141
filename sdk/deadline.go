package sdk

import (
	"context"
	"sync/atomic"
	"time"
)

// DefaultDeadline is how long a hook has to answer, unless it calls [Event.SetDeadline]. The
// handler's own timeout is far longer, because a first call may have to compile the hook.
const DefaultDeadline = 10 * time.Second

// grace is how long before the deadline a hook's context ends.
const grace = 250 * time.Millisecond

type deadline struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	// missed delivers the time that was allowed, once it is up.
	missed  chan time.Duration
	allowed atomic.Int64
	timer   *time.Timer
}

func newDeadline(allowed time.Duration) *deadline {
	d := &deadline{missed: make(chan time.Duration, 1)}
	d.ctx, d.cancel = context.WithCancelCause(context.Background())
	d.allowed.Store(int64(allowed))
	d.timer = time.AfterFunc(allowed-grace, d.expire)
	return d
}

func (d *deadline) reset(allowed time.Duration) {
	d.allowed.Store(int64(allowed))
	if d.timer.Stop() {
		d.timer.Reset(allowed - grace)
	}
}

func (d *deadline) expire() {
	d.cancel(context.DeadlineExceeded)
	time.Sleep(grace)
	d.missed <- time.Duration(d.allowed.Load())
}

func (d *deadline) stop() {
	d.timer.Stop()
	d.cancel(context.Canceled)
}
