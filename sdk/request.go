package sdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk/internal/agent"
)

// MaxEventSize is the largest event, in bytes, that the runner reads.
const MaxEventSize = 64 << 20

// A request is what an agent sent on stdin.
type request struct {
	agent   agent.Agent
	payload []byte
	// events has one for each file and hunk of a patch, and none for an event that Claude Code lacks.
	events []*Event
	// unreadable says why the payload cannot be judged. The one event is then only a guess.
	unreadable error
}

// receive reads and decodes stdin, and gives up on one that never closes.
func receive(p Process, runners []Runner) *request {
	limit := newDeadline(DefaultDeadline)
	payload, err := within(limit, func() ([]byte, error) { return readPayload(p.Stdin) })
	q := &request{payload: bytes.TrimPrefix(payload, byteOrderMark)}
	q.unreadable = cmp.Or(err, q.identify(p))
	if q.unreadable == nil {
		q.unreadable = q.decode(p, runners)
	}
	if q.unreadable != nil {
		q.events = []*Event{q.guessEvent(runners)}
	}
	options := new(memo)
	for _, e := range q.events {
		e.process, e.agent, e.ofEvent, e.ofProcess = p, q.agent, new(memo), options
	}
	return q
}

func readPayload(stdin io.Reader) ([]byte, error) {
	payload, err := io.ReadAll(io.LimitReader(stdin, MaxEventSize+1))
	if err != nil {
		return nil, fmt.Errorf("read the event: %w", err)
	}
	if len(payload) > MaxEventSize {
		return payload, fmt.Errorf("the event is over the limit of %d MB", MaxEventSize>>20)
	}
	return payload, nil
}

func (q *request) identify(p Process) error {
	named, err := agent.Named(p.Agent)
	q.agent = named
	if err != nil {
		q.agent = agent.Detect(q.payload, p.getenv)
	}
	if p.Agent == "" {
		return nil
	}
	return err
}

func (q *request) decode(p Process, runners []Runner) error {
	payloads, err := q.agent.Decode(q.payload, p.getenv)
	for _, payload := range payloads {
		e := new(Event)
		q.events = append(q.events, e)
		if err := cmp.Or(err, e.parse(payload)); err != nil {
			return err
		}
		if !recognised(e.Name, runners) {
			return fmt.Errorf("%q is not an event that this hook knows", e.Name)
		}
	}
	return err
}

func recognised(event EventName, runners []Runner) bool {
	return event.Known() || slices.ContainsFunc(runners, func(r Runner) bool { return slices.Contains(r.Events, event) })
}

// guessEvent takes a payload that could not be read for the event that its bytes name, or else for
// one that a hook guards.
func (q *request) guessEvent(runners []Runner) *Event {
	if n := len(q.events); n > 0 && recognised(q.events[n-1].Name, runners) {
		return q.events[n-1]
	}
	var guarded []EventName
	for _, r := range runners {
		for _, name := range r.Events {
			if bytes.Contains(q.payload, []byte(`"hook_event_name":"`+name+`"`)) {
				return &Event{Name: name}
			}
		}
		guarded = append(guarded, r.Guards...)
	}
	if slices.Contains(guarded, PreToolUse) {
		return &Event{Name: PreToolUse}
	}
	return &Event{Name: cmp.Or(guarded...)}
}

// judge returns all that one hook has to say about the request.
func (q *request) judge(r Runner) []ruling {
	var rulings []ruling
	for _, shared := range q.events {
		e := *shared
		e.hook, e.guard, e.state = r.Name, slices.Contains(r.Guards, e.Name), new(hookState)
		if q.unreadable != nil {
			return []ruling{{event: &e, Verdict: Fail(q.unreadable)}}
		}
		// Claude Code announces a Monitor call as Bash to a handler that does not select Monitor.
		if e.Name == PreToolUse && e.ToolName == "Monitor" && !r.wants(e.Name, e.ToolName) {
			e.ToolName = "Bash"
		}
		if !r.selects(&e) {
			continue
		}
		verdict := call(r.Hook, e)
		for _, part := range verdict.parts() {
			rulings = append(rulings, ruling{event: &e, Verdict: part.checked(&e).unlessExcepted(&e)})
		}
		if verdict.Decision == Failed {
			break // it would fail again, and might take its whole deadline each time
		}
		// The next hook gets the new output, so that its own rewrite cannot undo a mask.
		if text, isText := verdict.Output.(string); isText && e.Name == PostToolUseFailure {
			shared.Error = text
		} else if output, err := json.Marshal(verdict.Output); verdict.Output != nil && err == nil {
			shared.ToolResponse = output
		}
	}
	return withoutSurplus(rulings)
}

// call gives a hook a copy of the event, which it is free to change, and a deadline of its own.
func call(hook Hook, e Event) Verdict {
	e.deadline = newDeadline(DefaultDeadline)
	verdict, err := within(e.deadline, func() (Verdict, error) { return hook(&e), nil })
	if err != nil {
		return Fail(err)
	}
	return verdict
}

// reply puts the rulings that stand in the terms that every agent's answer is made from.
func (q *request) reply(rulings []ruling, hooks int) agent.Reply {
	if len(q.events) == 0 {
		return agent.Reply{}
	}
	first := q.events[0]
	reply := agent.Reply{Event: string(first.Name), Tool: first.ToolName, Payload: q.payload}
	reply.FromProject = first.Getenv(places.StartVariable) != ""
	for i, r := range rulings {
		if r.Decision != Failed {
			continue
		}
		if hooks == 1 && len(rulings) == 1 {
			reply.Failure = r.Reason
			return reply
		}
		// A guard may share the handler, and then a failed process would block the call.
		rulings[i].Verdict = Warn("%s", r.Reason)
	}
	v := combine(rulings)
	switch v.Decision {
	case Refused:
		reply.Refusal = joinLines(v.Reason, repeatAdvice(rulings))
	case Asked:
		reply.Question = v.Reason
	}
	reply.Context, reply.Warning, reply.Worktree = v.Context, v.Warning, v.Worktree
	reply.Input, _ = marshalRewrite(v.Input) // Verdict.checked has reported one that does not marshal
	reply.Output, _ = marshalRewrite(v.Output)
	return reply
}
