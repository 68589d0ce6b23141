package claudetest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// mainConversation marks the system prompt. Subagents and the client's side requests lack it.
const mainConversation = "claudetest-main-conversation"

// model serves the Messages API: it makes the next unanswered call, and records what it is sent.
type model struct {
	id   string // sets this run's calls apart from those of a resumed session
	mu   sync.Mutex
	seen Session
}

func newModel(calls []Call) *model {
	m := &model{id: rand.Text()}
	for _, call := range calls {
		m.seen.Calls = append(m.seen.Calls, Result{Call: call})
	}
	return m
}

func (m *model) session() *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return new(m.seen)
}

func (m *model) callID(i int) string { return fmt.Sprintf("toolu_%s_%d", m.id, i) }

// CallIndex returns the place in the script of the call with this tool_use_id.
func CallIndex(id string) (int, bool) {
	i, err := strconv.Atoi(id[strings.LastIndex(id, "_")+1:])
	return i, err == nil
}

type request struct {
	Model    string
	Stream   bool
	System   content
	Messages []struct {
		Role    string
		Content content
	}
}

type block struct {
	Type      string  `json:"type"`
	Text      string  `json:"text,omitempty"`
	ID        string  `json:"id,omitempty"`
	Name      string  `json:"name,omitempty"`
	Input     any     `json:"input,omitempty"`
	ToolUseID string  `json:"tool_use_id,omitempty"`
	Content   content `json:"content,omitempty"`
	IsError   bool    `json:"is_error,omitempty"`
}

// content is a list of blocks, for which the API also takes a string.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) text() string {
	var parts []string
	for _, b := range c {
		parts = append(parts, b.Text)
	}
	return strings.Join(parts, "\n")
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path != "/v1/messages" {
		fmt.Fprint(w, `{"input_tokens": 1}`)
		return
	}
	var req request
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, &req)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reply(w, req, m.answer(req, string(body)))
}

func (m *model) answer(req request, body string) block {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seen.Requests = append(m.seen.Requests, body)
	if call, ok := m.subagentCall(req); ok {
		return call
	}
	if !strings.Contains(req.System.text(), mainConversation) {
		return block{Type: "text", Text: `{"ok": true}`} // which also passes a handler of type prompt
	}
	if strings.Contains(req.Messages[len(req.Messages)-1].Content.text(), "summary of the conversation") { // /compact
		return block{Type: "text", Text: "<summary>Some calls were made.</summary>"}
	}
	m.seen.Turns++
	var news content
	for _, message := range req.Messages {
		news = append(news, message.Content...)
		if message.Role == "assistant" {
			news = nil
		}
	}
	m.record(news)
	next := slices.IndexFunc(m.seen.Calls, func(r Result) bool { return !r.Answered })
	if next < 0 {
		return block{Type: "text", Text: "done"}
	}
	call := m.seen.Calls[next]
	if call.Input == nil {
		call.Input = map[string]any{}
	}
	return block{Type: "tool_use", ID: m.callID(next), Name: call.Tool, Input: call.Input}
}

// record notes what the client added to the conversation since the model last spoke.
func (m *model) record(news content) {
	var result *Result
	var context []string
	for _, b := range news {
		text := b.Text
		if i, ok := CallIndex(b.ToolUseID); ok && b.ToolUseID == m.callID(i) {
			result = &m.seen.Calls[i]
			result.Answered, result.Text, result.IsError = true, b.Content.text(), b.IsError
			_, text, _ = strings.Cut(result.Text, "<system-reminder>")
		}
		context = append(context, hookText(text)...)
	}
	m.seen.Context = append(m.seen.Context, context...)
	if result != nil {
		result.Context = context
	}
}

// Hook text starts with a label such as "PreToolUse:Bash hook additional context:". It is not always
// delimited, so it runs to the next label or to the next of the client's own notes.
var (
	hookLabel = regexp.MustCompile(
		`(?m)^[A-Z]\w+(?::\S+)? hook (?:success|additional context|blocking error|feedback|stopped)`)
	clientNote = regexp.MustCompile(`</system-reminder>|\n\n# Environment\n|\n\nToday's date is `)
)

func hookText(text string) []string {
	var found []string
	labels := hookLabel.FindAllStringIndex(text, -1)
	for i, label := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		found = append(found, strings.TrimSpace(clientNote.Split(text[label[0]:end], 2)[0]))
	}
	return found
}

// reply sends a message of one block, whole or as server-sent events.
func reply(w http.ResponseWriter, req request, b block) {
	type object = map[string]any
	stop, start, delta := "end_turn", object{"type": "text", "text": ""}, object{"type": "text_delta", "text": b.Text}
	if b.Type == "tool_use" {
		input, _ := json.Marshal(b.Input)
		stop = "tool_use"
		start = object{"type": b.Type, "id": b.ID, "name": b.Name, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": string(input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	message := object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant",
		"model": req.Model, "content": content{}, "usage": usage,
	}
	if !req.Stream {
		message["content"], message["stop_reason"] = content{b}, stop
		_ = json.NewEncoder(w).Encode(message) // fails only when the client has gone
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": start},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	} {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}
