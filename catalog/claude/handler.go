package claude

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// Placeholders that the client fills in a command.
const (
	ProjectDir = "${CLAUDE_PROJECT_DIR}"
	PluginRoot = "${CLAUDE_PLUGIN_ROOT}"
)

// A HandlerType is a way of handling an event.
type HandlerType string

// The types of handler.
const (
	Command HandlerType = "command"
	HTTP    HandlerType = "http"
	MCPTool HandlerType = "mcp_tool"
	Prompt  HandlerType = "prompt"
	Agent   HandlerType = "agent"
)

// A Handler is one item of a group's "hooks" list.
type Handler struct {
	Type    HandlerType `json:"type"`
	Command string      `json:"command,omitempty"`
	// Args, even when empty, make Command a program that runs with no shell: the exec form.
	Args   []string `json:"args,omitzero"`
	Shell  string   `json:"shell,omitempty"`
	URL    string   `json:"url,omitempty"`
	Prompt string   `json:"prompt,omitempty"`
	If     string   `json:"if,omitempty"`
	// Timeout is in seconds.
	Timeout     float64 `json:"timeout,omitempty"`
	OnFailure   string  `json:"onFailure,omitempty"`
	Async       bool    `json:"async,omitempty"`
	AsyncRewake bool    `json:"asyncRewake,omitempty"`
	// Other holds every further field, so that a handler loses nothing by passing through rba.
	Other map[string]json.RawMessage `json:"-"`
}

// InBackground reports whether the client goes on without waiting for the handler.
func (h Handler) InBackground() bool { return h.Async || h.AsyncRewake }

// handlerFields is a Handler without its JSON methods.
type handlerFields Handler

// UnmarshalJSON reads keys exactly as they are spelled, like the client and unlike encoding/json.
func (h *Handler) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*h = Handler{}
	_ = json.Unmarshal(fields["type"], &h.Type) // the loop reports it
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		decoded := *h
		switch target := decoded.field(key); {
		case target != nil && json.Unmarshal(fields[key], target) == nil:
			*h = decoded
		case target != nil && h.Type.checks(key):
			return &json.UnmarshalTypeError{Field: key, Value: string(fields[key])}
		default:
			h.SetOther(key, fields[key])
		}
	}
	return nil
}

// checkedIn lists, for each field that only some types of handler have, the types that check its value.
var checkedIn = map[string][]HandlerType{
	"command": {Command}, "args": {Command}, "shell": {Command}, "async": {Command}, "asyncRewake": {Command},
	"url": {HTTP}, "prompt": {Prompt, Agent}, "onFailure": {Command, HTTP},
}

// checks reports whether the client minds what a known field holds in this type of handler.
func (t HandlerType) checks(key string) bool {
	types, limited := checkedIn[key]
	return !limited || slices.Contains(types, t)
}

func (h *Handler) field(key string) any {
	switch key {
	case "type":
		return &h.Type
	case "command":
		return &h.Command
	case "args":
		return &h.Args
	case "shell":
		return &h.Shell
	case "url":
		return &h.URL
	case "prompt":
		return &h.Prompt
	case "if":
		return &h.If
	case "timeout":
		return &h.Timeout
	case "onFailure":
		return &h.OnFailure
	case "async":
		return &h.Async
	case "asyncRewake":
		return &h.AsyncRewake
	}
	return nil
}

// SetOther sets a further field, without changing any copy of the handler.
func (h *Handler) SetOther(key string, value json.RawMessage) {
	other := map[string]json.RawMessage{}
	maps.Copy(other, h.Other)
	other[key] = value
	h.Other = other
}

// MarshalJSON writes the known fields, then the others.
func (h Handler) MarshalJSON() ([]byte, error) {
	known, err := jsondoc.Marshal(handlerFields(h))
	if err != nil || len(h.Other) == 0 {
		return known, err
	}
	other, err := jsondoc.Marshal(h.Other)
	if err != nil {
		return nil, err
	}
	return slices.Concat(bytes.TrimSuffix(known, []byte("}\n")), []byte(","), other[1:]), nil
}

// A Registration is a handler with the event and matcher that it is listed under.
type Registration struct {
	Event   sdk.EventName `json:"event"`
	Matcher string        `json:"matcher,omitempty"`
	Handler Handler       `json:"handler"`
}

// IsGuard reports whether the handler can block its event, and does so when it fails.
func (r Registration) IsGuard() bool {
	event, _ := LookupEvent(r.Event)
	return event.CanBlock() && r.Handler.OnFailure == "block"
}

// Equal reports whether two registrations mean the same, however they were laid out.
func (r Registration) Equal(other Registration) bool {
	if r.Event != other.Event || r.Matcher != other.Matcher || r.Handler.Command != other.Handler.Command {
		return false
	}
	a, errA := json.Marshal(r.Handler)
	b, errB := json.Marshal(other.Handler)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
