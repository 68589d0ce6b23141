package sdk

import (
	"context"
	"fmt"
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

// within returns what work returns, or an error if it panics or misses the deadline. The work gets
// a goroutine of its own, since neither a hook nor a read can be interrupted.
func within[T any](limit *deadline, work func() (T, error)) (T, error) {
	defer limit.stop()
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("panic: %v", cause)}
			}
		}()
		value, err := work()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case allowed := <-limit.missed:
		var none T
		return none, fmt.Errorf("no answer within %s", allowed)
	}
}
