package trial

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
)

// A Result is how one entry fared.
type Result struct {
	Entry *catalog.Entry
	// Err says why the entry could not be built, or what is wrong with its tests.yaml.
	Err   error
	Cases []CaseResult
	// Trials is empty for an entry with no handlers of its own.
	Trials []TrialResult
	// Untried says what was not run, and why. The trials prove nothing about it.
	Untried []string
	// UntestedGuard is set for a hook with a guard that no case sees stop anything.
	UntestedGuard bool
}

// A CaseResult is a case that was played. It passed if it has no problems.
type CaseResult struct {
	Case
	// Hook is set when the case is one of a hook that the bundle includes.
	Hook string
	File string
	// Answer is all that Claude or the user was given, with {project} and {home} for the scratch folders.
	Answer   string
	Problems []string
}

// A TrialResult is the verdict of one trial.
type TrialResult struct {
	Trial
	Status Status
	Faults []Fault
	// Waiver is the author's reason why the trial does not apply.
	Waiver string
}

// A Status is how an entry fared in a trial.
type Status string

// The statuses, as on the checklist.
const (
	Passed Status = "passed"
	Warned Status = "warned"
	Failed Status = "failed"
	Waived Status = "waived"
	NotRun Status = "not run"
)

func statusOf(faults []Fault) Status {
	switch {
	case len(faults) == 0:
		return Passed
	case slices.ContainsFunc(faults, func(f Fault) bool { return !f.Doubtful }):
		return Failed
	}
	return Warned
}

// UntestedGuardRule is the name by which a guard is excused from having a case that it refuses.
const UntestedGuardRule = "untested-guard"

// Failed reports whether anything went wrong.
func (r *Result) Failed() bool {
	return r.Err != nil || r.UntestedGuard ||
		slices.ContainsFunc(r.Cases, func(c CaseResult) bool { return len(c.Problems) > 0 }) ||
		slices.ContainsFunc(r.Trials, func(t TrialResult) bool { return t.Status == Failed })
}

// Settles reports whether an item of the checklist has been checked for all of the entry's handlers.
func (r *Result) Settles(item int) bool {
	tried := slices.ContainsFunc(r.Trials, func(t TrialResult) bool { return t.Item == item })
	missed := slices.ContainsFunc(r.Trials, func(t TrialResult) bool { return t.Item == item && t.Status == NotRun })
	// How a hook refuses is known only where a case has made it refuse or ask.
	isRefusalTrial := func(t TrialResult) bool { return t.Item == item && t.Name == RefusalTrial }
	unprovoked := slices.ContainsFunc(r.Trials, isRefusalTrial) &&
		!slices.ContainsFunc(r.Cases, func(c CaseResult) bool { return c.stops() })
	return tried && !missed && !unprovoked && len(r.Untried) == 0
}

// RanAnything reports whether any case or trial was run.
func (r *Result) RanAnything() bool {
	return len(r.Cases) > 0 || slices.ContainsFunc(r.Trials, func(t TrialResult) bool { return t.Status != NotRun })
}

// A Tester runs entries' cases and trials. The zero value is ready for use.
type Tester struct {
	// MaxWait is the longest that a handler is waited for. The default outlasts the common limit
	// of 30 s on a network call.
	MaxWait time.Duration
	// Done, if set, gets each result in turn, as soon as it and those before it are there.
	Done func(*Result)
}

// Run tests the entries, and then any hook that one of them includes, side by
// side. Its error is one of rba's or of the machine's, never an entry's.
func (t Tester) Run(ctx context.Context, entries []*catalog.Entry) ([]*Result, error) {
	entries = withIncluded(entries)
	builds, slots := make(chan struct{}, runtime.GOMAXPROCS(0)), make(chan struct{}, 2*runtime.GOMAXPROCS(0))
	finished := make([]chan *Result, len(entries))
	for i := range entries {
		finished[i] = make(chan *Result, 1)
	}
	go func() {
		for i, entry := range entries {
			builds <- struct{}{}
			go func() { finished[i] <- t.test(ctx, entry, func() { <-builds }, slots) }()
		}
	}()
	var results []*Result
	var err error
	for _, result := range finished {
		r := <-result
		if errors.Is(r.Err, build.ErrNoGo) {
			err = build.ErrNoGo
		}
		if err = cmp.Or(err, ctx.Err()); err == nil && t.Done != nil {
			t.Done(r)
		}
		results = append(results, r)
	}
	return results, err
}

func withIncluded(entries []*catalog.Entry) []*catalog.Entry {
	all := slices.Clone(entries)
	for _, entry := range entries {
		hooks, _ := entry.Hooks() // building the entry reports those that are missing
		for _, hook := range hooks {
			if !entry.Built && !slices.Contains(all, hook) {
				all = append(all, hook)
			}
		}
	}
	return all
}

func (t Tester) test(ctx context.Context, entry *catalog.Entry, built func(), slots chan struct{}) *Result {
	r := &Result{Entry: entry}
	s := suite{slots: slots}
	dir, err := tempDir()
	if err == nil {
		defer os.RemoveAll(dir)
		s.builtEntry, err = buildEntry(ctx, entry, dir)
	}
	built()
	if r.Err = err; err != nil {
		return r
	}
	s.maxWait = cmp.Or(t.MaxWait, 35*time.Second)
	s.cases, r.Err = ReadCases(entry)
	isHookSource := entry.Kind == catalog.Hook && !entry.Built
	r.UntestedGuard = r.Err == nil && isHookSource && entry.Meta.Waivers[UntestedGuardRule] == "" &&
		slices.ContainsFunc(entry.Handlers, claude.Registration.IsGuard) && !ProvesGuard(s.cases)
	s.run(ctx, r)
	r.Err = errors.Join(r.Err, s.err)
	return r
}
