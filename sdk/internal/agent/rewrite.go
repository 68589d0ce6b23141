package agent

import (
	"encoding/json"

	"github.com/rba/rba/internal/agents"
)

// withTheirInput puts a reply's rewritten arguments in the agent's terms, or else refuses the call.
func withTheirInput(r Reply, of *agents.Agent) Reply {
	if r.Input == nil {
		return r
	}
	input, ok := theirInput(r, of)
	if !ok {
		return refusingRewrite(r)
	}
	r.Input = input
	return r
}

// theirInput fails for a patch or a list of paths, since the arguments then stand for only a part of the call.
func theirInput(r Reply, of *agents.Agent) (json.RawMessage, bool) {
	event, err := decodeEvent(r.Payload)
	var input object
	if err != nil || json.Unmarshal(r.Input, &input) != nil {
		return nil, false
	}
	original := event.object(toolInput)
	t, _ := of.Tool(event.text(toolName))
	if _, isPatch := patchOf(event); isPatch || len(original.texts(t.Each.Theirs)) > 1 {
		return nil, false
	}
	for _, name := range append([]agents.Rename{t.Each}, t.Members...) {
		input.move(name.Claudes, name.Theirs)
	}
	return marshal(input), true
}

// refusingRewrite is the reply for a call that cannot be given other arguments. It must not
// run as it is, since the change may have taken a secret out of it.
func refusingRewrite(r Reply) Reply {
	if r.Input != nil && r.Refusal == "" {
		r.Refusal = "A hook changed this call's arguments. Make it again with these: " + string(r.Input)
		r.Question = ""
	}
	r.Input = nil
	return r
}
