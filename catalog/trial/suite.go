package trial

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog"
)

// A suite is the test of one entry: the scenarios that were played on it, from which cases and trials are judged.
type suite struct {
	*builtEntry
	// slots bounds how many scenarios, of all suites, are played at once.
	slots chan struct{}
	cases []Case
	// samples and variations are rba's own events, injections are the same with shell syntax in their
	// fields, and caseRuns are the author's cases.
	samples, variations, injections, caseRuns []observation
	// err is the first that kept a scenario from being played.
	err error
}

func (s *suite) all() []observation { return slices.Concat(s.samples, s.variations, s.caseRuns) }

// run plays everything, and fills in the result.
func (s *suite) run(ctx context.Context, r *Result) {
	scenarios := s.sampleScenarios(r)
	s.samples = s.setAsideFetching(r, s.observeAll(ctx, scenarios))
	scenarios = scenarios[:0]
	for _, o := range s.samples {
		scenarios = append(scenarios, o.scenario)
	}
	hangs := slices.ContainsFunc(s.samples, func(o observation) bool { return o.timedOut() })
	if hangs {
		r.Untried = append(r.Untried, "the cases and most trials, since a handler does not end")
	} else if s.tryInjections(ctx, r, scenarios) && len(s.cases) > 0 {
		r.Untried = append(r.Untried, "the cases, since a hook that executes its input would run their commands")
	} else {
		s.playCases(ctx, r)
	}
	waivers := s.waivers()
	for _, t := range Trials {
		verdict := TrialResult{Trial: t, Status: Passed}
		switch reason := strings.TrimSpace(waivers[t.Name]); {
		case len(s.own) == 0:
			continue
		case reason != "":
			verdict.Status, verdict.Waiver = Waived, reason
		case len(s.samples)+len(s.caseRuns) == 0, hangs && t.Name != EventTrial && t.Name != SpeedTrial:
			verdict.Status = NotRun
		default:
			verdict.Faults = t.check(s, ctx)
			verdict.Status = statusOf(verdict.Faults)
		}
		r.Trials = append(r.Trials, verdict)
	}
}

// sampleScenarios returns rba's own scenarios for the entry's handlers, and notes the handlers that have none.
func (s *suite) sampleScenarios(r *Result) []scenario {
	_, noGit := exec.LookPath("git")
	var scenarios []scenario
	for _, handler := range s.own {
		found := samples(handler)
		if why := whySkipped(handler.Handler); why != "" {
			r.Untried, found = append(r.Untried, fmt.Sprintf("a %s handler, since %s", handler.Event, why)), nil
		} else if len(found) == 0 {
			r.Untried = append(r.Untried,
				fmt.Sprintf("a %s handler, since no sample event gets past its matcher and its if", handler.Event))
		}
		for _, p := range found {
			p.Git = noGit == nil
			if !slices.ContainsFunc(scenarios, func(other scenario) bool { return other.label == p.label }) {
				scenarios = append(scenarios, p)
			}
		}
	}
	return scenarios
}

// tryInjections plays the variations of the samples, then both with a canary, and reports whether that ran.
func (s *suite) tryInjections(ctx context.Context, r *Result, scenarios []scenario) bool {
	varied := variations(scenarios, s.code)
	var planted []scenario
	for _, p := range slices.Concat(scenarios, varied) {
		planted = append(planted, withCanary(p))
	}
	s.variations, s.injections = s.setAsideFetching(r, s.observeAll(ctx, varied)), s.observeAll(ctx, planted)
	return slices.ContainsFunc(s.injections, func(o observation) bool { return len(o.executed) > 0 })
}

// playCases plays the entry's own cases, and those of the hooks that it includes against its build of them.
func (s *suite) playCases(ctx context.Context, r *Result) {
	var scenarios []scenario
	for _, c := range s.cases {
		scenarios = append(scenarios, scenario{Case: c, label: "the case " + quote(c.Name), twice: true})
	}
	files := map[string]string{"": s.entry.Path(catalog.TestsFile)}
	hooks, _ := s.entry.Hooks() // it has been built
	for _, hook := range slices.DeleteFunc(hooks, func(hook *catalog.Entry) bool { return hook == s.entry }) {
		cases, _ := ReadCases(hook) // the hook's own result has its faults
		files[hook.Name] = hook.Path(catalog.TestsFile)
		for _, c := range cases {
			scenarios = append(scenarios, scenario{Case: c, hook: hook.Name})
		}
	}
	observed := s.observeAll(ctx, scenarios)
	s.caseRuns = s.setAsideFetching(r, observed[:len(s.cases)])
	for _, o := range observed {
		if o.wantedPackages { // whatever came of it was not the hook's answer
			o.problems = []string{`it cannot be checked: the hook needs packages, which a "prepare" command must fetch`}
		}
		if o.err != nil {
			o.problems = append(o.problems, "it cannot be set up: "+o.err.Error())
		}
		r.Cases = append(r.Cases, CaseResult{
			Case: o.Case, Hook: o.hook, File: files[o.hook], Answer: o.answer, Problems: o.problems,
		})
	}
}

// waivers are the entry's and its marketplace's, and in a built bundle those of the hooks in it.
func (s *suite) waivers() map[string]string {
	waivers := map[string]string{}
	maps.Copy(waivers, s.entry.Catalog.Waivers)
	if hooks, _ := s.entry.Hooks(); s.entry.Built {
		for _, hook := range hooks {
			maps.Copy(waivers, hook.Meta.Waivers)
		}
	}
	maps.Copy(waivers, s.entry.Meta.Waivers)
	return waivers
}

func (s *suite) observeAll(ctx context.Context, scenarios []scenario) []observation {
	observed := make([]observation, len(scenarios))
	var all sync.WaitGroup
	for i, p := range scenarios {
		if p.silentNetwork { // waiting takes no processor
			all.Go(func() { observed[i] = s.observe(ctx, p) })
			continue
		}
		s.slots <- struct{}{}
		all.Go(func() {
			defer func() { <-s.slots }()
			observed[i] = s.observe(ctx, p)
		})
	}
	all.Wait()
	for _, o := range observed {
		if o.err != nil && o.Name == "" && s.err == nil {
			s.err = fmt.Errorf("set up %s: %w", o.label, o.err)
		}
	}
	return observed
}

// firstFaults judges the runs of the entry's own handlers, and returns the first fault of each handler.
func (s *suite) firstFaults(observed []observation, check func(observation, Run) *Fault) []Fault {
	faults := make([]*Fault, len(s.own))
	for _, o := range observed {
		for _, run := range o.runs {
			i := slices.IndexFunc(s.handlers[:len(s.own)], run.Equal)
			if i < 0 || run.Skipped != "" {
				continue
			}
			if isSettled := faults[i] != nil && !faults[i].Doubtful; isSettled {
				continue
			}
			if fault := check(o, run); fault != nil && (faults[i] == nil || !fault.Doubtful) {
				fault.Handler, faults[i] = s.own[i], fault
			}
		}
	}
	var found []Fault
	for _, fault := range faults {
		if fault != nil && !slices.ContainsFunc(found, func(other Fault) bool { return other.Message == fault.Message }) {
			found = append(found, *fault)
		}
	}
	return found
}
