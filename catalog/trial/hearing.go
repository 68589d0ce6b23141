package trial

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog"
)

// A hearing is the test of one entry: the probes that were played on it, from which cases and trials are judged.
type hearing struct {
	*stage
	// slots bounds how many probes, of all hearings, are played at once.
	slots chan struct{}
	cases []Case
	// sampled and varied are rba's own events, planted are those with a canary, and played are the author's cases.
	sampled, varied, planted, played []observation
	// err is the first that kept a probe from being played.
	err error
}

func (h *hearing) all() []observation { return slices.Concat(h.sampled, h.varied, h.played) }

// hold plays everything, and fills in the result.
func (h *hearing) hold(ctx context.Context, r *Result) {
	probes := h.samples(r)
	h.sampled = h.observeAll(ctx, probes)
	hangs := slices.ContainsFunc(h.sampled, func(o observation) bool { return o.timedOut() })
	if hangs {
		r.Untried = append(r.Untried, "the cases and most trials, since a handler does not end")
	} else if h.plant(ctx, probes) && len(h.cases) > 0 {
		r.Untried = append(r.Untried, "the cases, since a hook that executes its input would run their commands")
	} else {
		h.playCases(ctx, r)
	}
	waivers := h.waivers()
	for _, t := range Trials {
		verdict := TrialResult{Trial: t, Status: Passed}
		switch reason := strings.TrimSpace(waivers[t.Name]); {
		case len(h.own) == 0:
			continue
		case reason != "":
			verdict.Status, verdict.Waiver = Waived, reason
		case len(h.sampled)+len(h.played) == 0 || hangs && t.Name != EventTrial && t.Name != SpeedTrial:
			verdict.Status = NotRun
		default:
			verdict.Faults = t.judge(h, ctx)
			verdict.Status = statusOf(verdict.Faults)
		}
		r.Trials = append(r.Trials, verdict)
	}
}

// samples returns rba's own probes for the entry's handlers, and notes the handlers that have none.
func (h *hearing) samples(r *Result) []probe {
	_, noGit := exec.LookPath("git")
	var probes []probe
	for _, handler := range h.own {
		found := samples(handler)
		if why := whySkipped(handler.Handler); why != "" {
			r.Untried, found = append(r.Untried, fmt.Sprintf("a %s handler, since %s", handler.Event, why)), nil
		} else if len(found) == 0 {
			r.Untried = append(r.Untried, fmt.Sprintf("a %s handler, since no sample event gets past its matcher and its if", handler.Event))
		}
		for _, p := range found {
			p.Git = noGit == nil
			if !slices.ContainsFunc(probes, func(other probe) bool { return other.label == p.label }) {
				probes = append(probes, p)
			}
		}
	}
	return probes
}

// plant plays the variations of the samples, then both with a canary, and reports whether that ran.
func (h *hearing) plant(ctx context.Context, probes []probe) bool {
	varied := variations(probes, h.code())
	var planted []probe
	for _, p := range slices.Concat(probes, varied) {
		planted = append(planted, withCanary(p))
	}
	h.varied, h.planted = h.observeAll(ctx, varied), h.observeAll(ctx, planted)
	return slices.ContainsFunc(h.planted, func(o observation) bool { return len(o.executed) > 0 })
}

// code returns the entry's commands and scripts as one text.
func (h *hearing) code() string {
	var code strings.Builder
	for _, r := range h.own {
		fmt.Fprintln(&code, r.Handler.Command, r.Handler.Args)
	}
	for _, file := range h.copied {
		isProse := strings.HasSuffix(file.Path, ".md") || strings.HasSuffix(file.Path, ".json")
		if !isProse && file.Path != catalog.LauncherFile && bytes.IndexByte(file.Data, 0) < 0 {
			code.Write(file.Data)
		}
	}
	return code.String()
}

// playCases plays the entry's own cases, and those of the hooks that it includes against its build of them.
func (h *hearing) playCases(ctx context.Context, r *Result) {
	var probes []probe
	for _, c := range h.cases {
		probes = append(probes, probe{Case: c, label: "the case " + quote(c.Name), twice: true})
	}
	files := map[string]string{"": h.entry.Path(catalog.TestsFile)}
	hooks, _ := h.entry.Hooks() // it has been built
	for _, hook := range slices.DeleteFunc(hooks, func(hook *catalog.Entry) bool { return hook == h.entry }) {
		cases, _ := ReadCases(hook) // the hook's own result has its faults
		files[hook.Name] = hook.Path(catalog.TestsFile)
		for _, c := range cases {
			probes = append(probes, probe{Case: c, hook: hook.Name})
		}
	}
	observed := h.observeAll(ctx, probes)
	h.played = observed[:len(h.cases)]
	for _, o := range observed {
		if o.err != nil {
			o.problems = append(o.problems, "it cannot be set up: "+o.err.Error())
		}
		r.Cases = append(r.Cases, CaseResult{Case: o.Case, Hook: o.hook, File: files[o.hook], Answer: o.answer, Problems: o.problems})
	}
}

// waivers are the entry's, and in a built bundle those of the hooks in it.
func (h *hearing) waivers() map[string]string {
	waivers := map[string]string{}
	if hooks, _ := h.entry.Hooks(); h.entry.Built {
		for _, hook := range hooks {
			maps.Copy(waivers, hook.Meta.Waivers)
		}
	}
	maps.Copy(waivers, h.entry.Meta.Waivers)
	return waivers
}

func (h *hearing) observeAll(ctx context.Context, probes []probe) []observation {
	observed := make([]observation, len(probes))
	var all sync.WaitGroup
	for i, p := range probes {
		if p.silentNetwork { // waiting takes no processor
			all.Go(func() { observed[i] = h.observe(ctx, p) })
			continue
		}
		h.slots <- struct{}{}
		all.Go(func() {
			defer func() { <-h.slots }()
			observed[i] = h.observe(ctx, p)
		})
	}
	all.Wait()
	for _, o := range observed {
		if o.err != nil && o.Name == "" && h.err == nil {
			h.err = fmt.Errorf("set up %s: %w", o.label, o.err)
		}
	}
	return observed
}

// eachRun judges the runs of the entry's own handlers, and returns the first fault of each handler.
func (h *hearing) eachRun(observed []observation, judge func(observation, Run) *Fault) []Fault {
	faults := make([]*Fault, len(h.own))
	for _, o := range observed {
		for _, run := range o.runs {
			i := slices.IndexFunc(h.handlers[:len(h.own)], run.Equal)
			if i < 0 || run.Skipped != "" || faults[i] != nil && !faults[i].Doubtful {
				continue
			}
			if fault := judge(o, run); fault != nil && (faults[i] == nil || !fault.Doubtful) {
				fault.Handler, faults[i] = h.own[i], fault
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
