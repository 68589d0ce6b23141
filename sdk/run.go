package sdk

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// MaxEventSize is the largest event, in bytes, that the runner reads.
const MaxEventSize = 64 << 20

// A Hook answers events. It may be called for any event that its hooks.json lists.
type Hook func(*Event) Verdict

// A Runner runs one hook. rba build writes one for each, from its hooks.json.
type Runner struct {
	Name string
	Hook Hook
	// Events are those that the hook has handlers for.
	Events []EventName
	// Guards are the events on which a failure of the hook must not let the action through.
	Guards []EventName
}

// A Process is what a hook's executable is started with.
type Process struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(name string) string
	// Executable tells whether the user installed the hook for themselves. See [Event.Options].
	Executable string
}

// Main runs the hook that the first argument names, and exits.
func Main(runners ...Runner) {
	process := Process{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Executable: os.Args[0]}
	// One stray print ahead of the answer would make Claude Code ignore it.
	os.Stdout = os.Stderr
	var names []string
	for _, r := range runners {
		if len(os.Args) > 1 && os.Args[1] == r.Name {
			os.Exit(r.Run(process))
		}
		names = append(names, r.Name)
	}
	fmt.Fprintf(os.Stderr, "name the hook to run: %s\n", strings.Join(names, ", "))
	os.Exit(exitFailed)
}

// Run answers the event on the process's stdin and returns the exit code.
func (r Runner) Run(p Process) int {
	e, verdict := r.judge(p)
	a := e.answer(verdict)
	if a.stdout != "" {
		if _, err := io.WriteString(p.Stdout, a.stdout); err != nil && a.code == exitOK {
			a = answer{code: exitFailed, stderr: r.Name + ": " + err.Error() + "\n"}
		}
	}
	if a.stderr != "" {
		_, _ = io.WriteString(p.Stderr, a.stderr) // there is nowhere left to report this
	}
	return a.code
}

// Verdict returns the hook's verdict on the event on the process's stdin, and prints nothing.
// Bad input, a panic and a missed deadline are verdicts that [Failed].
func (r Runner) Verdict(p Process) Verdict {
	_, verdict := r.judge(p)
	return verdict
}

// judge returns the verdict, and as much of the event as its answer depends on.
func (r Runner) judge(p Process) (*Event, Verdict) {
	limit := newDeadline(DefaultDeadline)
	defer limit.stop()
	// The hook gets a goroutine of its own, since neither it nor a silent stdin can be interrupted.
	headings := make(chan *Event, 1)
	verdicts := make(chan Verdict, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				verdicts <- Fail(fmt.Errorf("panic: %v", cause))
			}
		}()
		e := &Event{hook: r.Name, process: p, deadline: limit}
		err := r.read(e)
		e.guard = slices.Contains(r.Guards, e.Name)
		headings <- r.heading(e)
		if err != nil {
			verdicts <- Fail(err)
			return
		}
		verdicts <- r.Hook(e)
	}()

	var verdict Verdict
	select {
	case verdict = <-verdicts:
	case allowed := <-limit.missed:
		verdict = Fail(fmt.Errorf("no answer within %s", allowed))
	}
	select {
	case heading := <-headings:
		return heading, verdict
	default:
		return r.heading(&Event{}), verdict
	}
}

func (r Runner) read(e *Event) error {
	payload, err := io.ReadAll(io.LimitReader(e.process.Stdin, MaxEventSize+1))
	if err != nil {
		return fmt.Errorf("read the event: %w", err)
	}
	if len(payload) > MaxEventSize {
		e.payload = payload
		return fmt.Errorf("the event is over the limit of %d MB", MaxEventSize>>20)
	}
	if err := e.parse(payload); err != nil {
		return err
	}
	if !r.recognises(e.Name) {
		return fmt.Errorf("%q is not an event that this hook knows", e.Name)
	}
	return nil
}

func (r Runner) recognises(event EventName) bool {
	return event.Known() || slices.Contains(r.Events, event)
}

// heading copies what an answer depends on, which the hook is then free to change. An event that
// could not be read is taken for the one that its bytes name, or else for one that the hook guards.
func (r Runner) heading(e *Event) *Event {
	name := e.Name
	if !r.recognises(name) {
		name = r.guessEvent(e.payload)
	}
	return &Event{Name: name, StopHookActive: e.StopHookActive, hook: r.Name, guard: slices.Contains(r.Guards, name)}
}

func (r Runner) guessEvent(payload []byte) EventName {
	for _, name := range r.Events {
		if bytes.Contains(payload, []byte(`"hook_event_name":"`+name+`"`)) {
			return name
		}
	}
	if len(r.Guards) == 0 {
		return ""
	}
	if slices.Contains(r.Guards, PreToolUse) {
		return PreToolUse
	}
	return r.Guards[0]
}
