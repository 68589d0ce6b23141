package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// A scenario is a case to be played in a scratch project of its own.
type scenario struct {
	Case
	// label names it in a message, after "on".
	label string
	// hook, if set, is the one hook of a bundle that takes part.
	hook string
	// silentNetwork makes requests wait for ever, where they would be turned away.
	silentNetwork bool
	// twice repeats the event, to see what that changes.
	twice bool
	// keepStopping repeats a stop for as long as it is refused. The runs are then those that never gave in.
	keepStopping bool
	// branch is the repository's, if not main, and leftovers are files that are written after its commit.
	branch    string
	leftovers []string
	// changeEvent, if set, changes the event just before it is sent.
	changeEvent func(*scratch, claude.Payload) (claude.Payload, error)
}

// An observation is what a scenario's event did.
type observation struct {
	scenario
	runs []Run
	// answer is all that they gave Claude or the user.
	answer string
	// problems are the ways in which the case's expectations were not met.
	problems []string
	// homeWrites are the files that changed in HOME, and repeatWrites those that the repeat changed anywhere.
	homeWrites, repeatWrites []string
	// executed are the fields of the event whose text ran as a command.
	executed    []string
	usedNetwork bool
	// wantedPackages is set when that was a runner such as uv or npx, fetching what the hook needs.
	wantedPackages bool
	// err says why the scenario could not be played.
	err error
}

// observe plays a scenario. It gives a handler with a short timeout more tries, since a busy machine can use that up.
func (b *builtEntry) observe(ctx context.Context, p scenario) (o observation) {
	const tries, short = 3, 5 * time.Second
	for range tries {
		o = observation{scenario: p}
		o.err = errors.Join(b.play(ctx, &o), ctx.Err())
		ranOutOfShortTime := func(run Run) bool { return run.Answer.TimedOut && run.Timeout() <= short }
		if !slices.ContainsFunc(o.runs, ranOutOfShortTime) || o.usedNetwork {
			break
		}
	}
	return o
}

func (b *builtEntry) play(ctx context.Context, o *observation) error {
	s, err := newScratch(b, o.silentNetwork)
	if err != nil {
		return err
	}
	defer s.close()
	hook := b.entry.Name
	if o.hook != "" {
		hook = o.hook
		s.Handlers = slices.DeleteFunc(s.Handlers, func(l claude.Loaded) bool { return catalog.HookOf(l.Handler) != hook })
		// A hook's own cases are written for its defaults. Most bundles have no options to remove.
		_ = os.Remove(filepath.Join(s.entryDir, catalog.BundleOptionsFile))
	}
	s.branch = cmp.Or(o.branch, "main")
	if err := s.setUp(ctx, o.Case, b.entry, hook); err != nil {
		return err
	}
	s.leave(o.leftovers)
	for i, earlier := range o.Before {
		if err := s.setUp(ctx, earlier, b.entry, hook); err != nil {
			return err
		}
		for _, problem := range s.check(earlier, o.fire(ctx, s, s.event(earlier))) {
			o.problems = append(o.problems, fmt.Sprintf("earlier event %d: %s", i+1, problem))
		}
	}
	payload := s.event(o.Case)
	if err := o.checkInput(payload.Tool()); err != nil && o.Name != "" {
		return err
	}
	if o.changeEvent != nil {
		if payload, err = o.changeEvent(s, payload); err != nil {
			return err
		}
	}
	o.runs = o.fire(ctx, s, payload)
	if o.keepStopping {
		o.runs = s.stopAgain(ctx, payload, o.runs)
	}
	o.answer = s.withPlaceholders(givenText(Combined(o.runs)))
	o.problems = append(o.problems, s.check(o.Case, o.runs)...)
	o.executed, o.usedNetwork = s.canaryCalls(), s.proxy.used.Load()
	o.homeWrites = s.allWithPlaceholders(s.withoutCaches(o.homeWrites, b.code))
	o.wantedPackages = s.proxy.askedForPackages.Load() && fetchingRunner().MatchString(b.code)

	if o.twice && !o.timedOut() && !o.wantedPackages {
		watched := []string{s.Project, s.Home, s.plugins, s.pluginData}
		once := takeSnapshot(watched...)
		s.Fire(ctx, payload)
		o.repeatWrites = s.allWithPlaceholders(s.withoutCaches(once.changes(takeSnapshot(watched...)), ""))
	}
	for i, run := range o.runs {
		o.runs[i] = s.runWithPlaceholders(run)
	}
	return nil
}

// fire sends one event, and notes what it writes in HOME.
func (o *observation) fire(ctx context.Context, s *scratch, payload claude.Payload) []Run {
	before := takeSnapshot(s.Home)
	runs := s.Fire(ctx, payload)
	o.homeWrites = append(o.homeWrites, before.changes(takeSnapshot(s.Home))...)
	return runs
}

func (o *observation) timedOut() bool {
	return slices.ContainsFunc(o.runs, func(run Run) bool { return run.Answer.TimedOut })
}

// event returns a case's payload in this session.
func (s *scratch) event(c Case) claude.Payload {
	handlers := make([]claude.Registration, len(s.Handlers))
	for i, l := range s.Handlers {
		handlers[i] = l.Registration
	}
	event, tool := c.Call(handlers)
	payload := c.payload(event, tool, s.expand)
	if _, given := c.Payload["session_id"]; !given {
		payload["session_id"] = s.sessionID
	}
	if cwd := payload.Text("cwd"); strings.HasPrefix(cwd, s.dir) {
		_ = os.MkdirAll(cwd, 0o755) // a handler that cannot start there says why
	}
	return payload
}

func (s *scratch) allWithPlaceholders(texts []string) []string {
	replaced := slices.Clone(texts)
	for i, text := range texts {
		replaced[i] = s.withPlaceholders(text)
	}
	return replaced
}

// runWithPlaceholders takes the scratch folders' names out of what a run said, so that runs can be compared and quoted.
func (s *scratch) runWithPlaceholders(run Run) Run {
	run.Answer.Stdout, run.Answer.Stderr = s.withPlaceholders(run.Answer.Stdout), s.withPlaceholders(run.Answer.Stderr)
	said := &run.Outcome
	for _, texts := range []*[]string{&said.Reasons, &said.Context, &said.Warnings, &said.Failures} {
		*texts = s.allWithPlaceholders(*texts)
	}
	return run
}
