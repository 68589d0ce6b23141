package trial

import (
	"context"
	"os/exec"
	"slices"
	"time"
)

const (
	// speedLimit is the standard's.
	speedLimit = time.Second
	// speedRetries is how often a slow run is repeated. The best time counts.
	speedRetries = 2
)

func (s *suite) checkSpeed(ctx context.Context) []Fault {
	return s.firstFaults(slices.Concat(s.samples, s.caseRuns), func(o observation, run Run) *Fault {
		if run.Handler.InBackground() {
			return nil
		}
		best, again := run.Took, o.scenario
		again.twice = false
		for try := 0; try < speedRetries && best >= speedLimit && !run.Answer.TimedOut; try++ {
			load := measureLoad(ctx)
			for _, rerun := range s.observe(ctx, again).runs {
				if rerun.Equal(run.Registration) {
					best = min(best, rerun.timeWhenIdle(max(load, measureLoad(ctx))))
				}
			}
		}
		if best < speedLimit {
			return nil
		}
		return faultf("it takes %.1f s on %s, and Claude waits that long each time", best.Seconds(), o.label)
	})
}

// timeWhenIdle estimates a run's time on an idle machine, where its computing would not have had to queue.
func (r Run) timeWhenIdle(load float64) time.Duration {
	queued := time.Duration(float64(r.CPU) * (load - 1))
	return max(r.Took-queued, min(r.CPU, r.Took))
}

// measureLoad returns how many times longer computing takes just now than on an idle machine.
func measureLoad(ctx context.Context) float64 {
	cmd := exec.CommandContext(ctx, shell(), "-c", `i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done`)
	start := time.Now()
	if _, err := cmd.Output(); err != nil {
		return 1
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return max(1, float64(time.Since(start))/float64(max(cpu, 10*time.Millisecond)))
}
