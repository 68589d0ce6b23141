package trial

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// A probe is a case to be played in a scratch project of its own.
type probe struct {
	Case
	// label names it in a message, after "on".
	label string
	// hook, if set, is the one hook of a bundle that takes part.
	hook string
	// silentNetwork makes requests wait for ever, where they would be turned away.
	silentNetwork bool
	// twice repeats the event, to see what that changes.
	twice bool
	// disguise, if set, changes the event just before it is sent.
	disguise func(*scratch, claude.Payload) (claude.Payload, error)
}

// An observation is what a probe's event did.
type observation struct {
	probe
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
	// err says why the probe could not be played.
	err error
}

// observe plays a probe. It gives a handler with a short timeout more tries, since a busy machine can use that up.
func (s *stage) observe(ctx context.Context, p probe) (o observation) {
	const tries, short = 3, 5 * time.Second
	for range tries {
		o = observation{probe: p}
		o.err = errors.Join(s.play(ctx, &o), ctx.Err())
		if !slices.ContainsFunc(o.runs, func(run Run) bool { return run.Answer.TimedOut && run.Timeout() <= short }) || o.usedNetwork {
			break
		}
	}
	return o
}

func (s *stage) play(ctx context.Context, o *observation) error {
	in, err := newScratch(s, o.silentNetwork)
	if err != nil {
		return err
	}
	defer in.close()
	hook := s.entry.Name
	if o.hook != "" {
		hook = o.hook
		in.Handlers = slices.DeleteFunc(in.Handlers, func(l claude.Loaded) bool { return catalog.HookOf(l.Handler) != hook })
	}
	if err := in.prepare(ctx, o.Case, hook); err != nil {
		return err
	}
	for i, earlier := range o.Before {
		if err := in.prepare(ctx, earlier, hook); err != nil {
			return err
		}
		for _, problem := range in.check(earlier, o.fire(ctx, in, in.event(earlier))) {
			o.problems = append(o.problems, fmt.Sprintf("earlier event %d: %s", i+1, problem))
		}
	}
	payload := in.event(o.Case)
	if err := o.checkInput(payload.Tool()); err != nil && o.Name != "" {
		return err
	}
	if o.disguise != nil {
		if payload, err = o.disguise(in, payload); err != nil {
			return err
		}
	}
	o.runs = o.fire(ctx, in, payload)
	o.answer = in.abridge(givenText(Combined(o.runs)))
	o.problems = append(o.problems, in.check(o.Case, o.runs)...)
	o.executed, o.usedNetwork = in.canaryCalls(), in.proxy.used.Load()

	if o.twice && !o.timedOut() {
		watched := []string{in.Project, in.Home, in.plugins, in.pluginData}
		once := takeSnapshot(watched...)
		in.Fire(ctx, payload)
		o.repeatWrites = in.abridgeAll(once.changes(takeSnapshot(watched...)))
	}
	for i, run := range o.runs {
		o.runs[i] = in.abridgeRun(run)
	}
	return nil
}

// fire sends one event, and notes what it writes in HOME.
func (o *observation) fire(ctx context.Context, in *scratch, payload claude.Payload) []Run {
	before := takeSnapshot(in.Home)
	runs := in.Fire(ctx, payload)
	o.homeWrites = append(o.homeWrites, in.abridgeAll(before.changes(takeSnapshot(in.Home)))...)
	return runs
}

func (o *observation) timedOut() bool {
	return slices.ContainsFunc(o.runs, func(run Run) bool { return run.Answer.TimedOut })
}

// event returns a case's payload in this session.
func (in *scratch) event(c Case) claude.Payload {
	handlers := make([]claude.Registration, len(in.Handlers))
	for i, l := range in.Handlers {
		handlers[i] = l.Registration
	}
	event, tool := c.Call(handlers)
	payload := c.payload(event, tool, in.expand)
	if _, given := c.Payload["session_id"]; !given {
		payload["session_id"] = in.sessionID
	}
	if cwd := payload.Text("cwd"); strings.HasPrefix(cwd, in.dir) {
		_ = os.MkdirAll(cwd, 0o755) // a handler that cannot start there says why
	}
	return payload
}

func (in *scratch) abridgeAll(texts []string) []string {
	abridged := slices.Clone(texts)
	for i, text := range texts {
		abridged[i] = in.abridge(text)
	}
	return abridged
}

// abridgeRun takes the scratch folders' names out of what a run said, so that runs can be compared and quoted.
func (in *scratch) abridgeRun(run Run) Run {
	run.Answer.Stdout, run.Answer.Stderr = in.abridge(run.Answer.Stdout), in.abridge(run.Answer.Stderr)
	for _, texts := range []*[]string{&run.Outcome.Reasons, &run.Outcome.Context, &run.Outcome.Warnings, &run.Outcome.Failures} {
		*texts = in.abridgeAll(*texts)
	}
	return run
}
