package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rba/rba/internal/agents"
)

// gemini is Google's Gemini CLI, which has names of its own for events and tools.
type gemini struct{}

func (gemini) Name() string { return agents.Gemini.Name }

// CanAsk is false because a headless Gemini waits for ever for the answer, and an event does not
// say whether anyone is there.
func (gemini) CanAsk() bool { return false }

func (gemini) TakesOutput(event, _ string) bool { return isAfterTool(event) }

func (gemini) sent(event object, getenv func(string) string) bool {
	if known, ok := agents.Gemini.Event(event.text(eventName)); ok && known.Theirs != known.Claudes {
		return true
	}
	session := getenv("GEMINI_SESSION_ID")
	return session != "" && session == event.text("session_id")
}

func (gemini) Decode(payload []byte, _ func(string) string) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	if event.text(eventName) == "PreCompress" { // gemini hooks migrate takes it for PreCompact, but it comes at every turn
		return nil, nil
	}
	event.renameEvent(&agents.Gemini)
	event.move("prompt_response", "last_assistant_message")
	event.renameValue("notification_type", []agents.Rename{{Theirs: "ToolPermission", Claudes: "permission_prompt"}})
	if name := event.text(toolName); strings.HasPrefix(name, "mcp_") {
		event.set(toolName, geminiMCPName(name, event.object("mcp_context")))
	}

	var result *string
	if response := event.object("tool_response"); response.has("error") {
		event.set(eventName, postToolUseFailure)
		event.set("error", response.object("error").text("message")) // the model is sent only this
		delete(event, "tool_response")
	} else if response.has("llmContent") {
		text, _ := textOf(response["llmContent"])
		result = new(cmp.Or(text, response.object("llmContent").text("text")))
	}
	var calls []call
	for _, c := range callsOf(event, &agents.Gemini) {
		calls = append(calls, geminiCalls(c, event)...)
	}
	return eventsFor(event, calls, result), nil
}

// geminiMCPName turns mcp_SERVER_TOOL into mcp__SERVER__TOOL.
func geminiMCPName(name string, context object) string {
	server, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp_"), "_")
	return mcpName(cmp.Or(context.text("server_name"), server), cmp.Or(context.text("tool_name"), tool))
}

// geminiCalls returns what Gemini makes of a call's arguments, which it takes more freely than Claude Code.
func geminiCalls(c call, event object) []call {
	cwd := event.text("cwd")
	c.showLines()
	c.folder = geminiPath(cwd, c.folder)
	written := c.input.text("file_path")
	for _, member := range [...]string{"file_path", "path"} {
		if c.input.has(member) {
			c.input.set(member, geminiPath(cwd, c.input.text(member)))
		}
	}
	switch {
	case c.tool == "Edit" && c.input.text("old_string") != "":
		return c.forEach("file_path", geminiSearch(cwd, written))
	case c.tool == "WebFetch" && !c.input.has("url"): // the addresses are in the prompt
		var urls []string
		for word := range strings.FieldsSeq(c.input.text("prompt")) {
			if strings.Contains(word, "://") && len(urls) < maxCalls {
				urls = append(urls, word)
			}
		}
		return c.forEach("url", urls)
	}
	return []call{c}
}

type geminiAnswer struct {
	Decision      string             `json:"decision,omitempty"`
	Reason        string             `json:"reason,omitempty"`
	SystemMessage string             `json:"systemMessage,omitempty"`
	ForEvent      *geminiEventAnswer `json:"hookSpecificOutput,omitempty"`
}

type geminiEventAnswer struct {
	Context string          `json:"additionalContext,omitempty"`
	Input   json.RawMessage `json:"tool_input,omitempty"`
}

// Encode answers in JSON alone, since Gemini ignores the exit status once anything is printed.
func (gemini) Encode(r Reply) Answer {
	r = withGeminisInput(r)
	answer := geminiAnswer{SystemMessage: joinLines(r.Failure, r.Warning)}
	switch text := r.forModel(); {
	case r.Output != nil:
		answer.Decision, answer.Reason = "block", r.replacement()
	case text == "" && r.Input == nil: // there is nothing for the model
	case r.Event == postToolUseFailure: // context does not reach the model beside an error
		event, _ := decodeEvent(r.Payload) // it was read before
		fault := event.object("tool_response").object("error").text("message")
		answer.Decision, answer.Reason = "block", joinLines(fault, text)
	case r.Event == stop, r.Refusal != "" && r.Event != postToolUse: // after a tool, a block would hide the result
		answer.Decision, answer.Reason = "block", text
	default:
		answer.ForEvent = &geminiEventAnswer{Context: text, Input: r.Input}
	}
	return printed(answer)
}

// withGeminisInput takes out of rewritten arguments the url that [geminiCalls] added. Gemini goes by the
// prompt, so a rewrite that leaves that as it was is refused.
func withGeminisInput(r Reply) Reply {
	r = withTheirInput(r, &agents.Gemini)
	if r.Input == nil || r.Tool != "WebFetch" {
		return r
	}
	event, _ := decodeEvent(r.Payload) // both were read before
	input, _ := decodeEvent(r.Input)
	switch original := event.object(toolInput); {
	case original.has("url"): // it is Gemini's own
	case input.text("prompt") == original.text("prompt"):
		return refusingRewrite(r)
	default:
		delete(input, "url")
		r.Input = marshal(input)
	}
	return r
}
