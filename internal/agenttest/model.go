package agenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// A model makes the next call at each turn, and records what it is sent.
type model struct {
	driver driver
	calls  []Call

	mu    sync.Mutex
	turns int
	seen  Session
}

func (m *model) session() *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return new(m.seen)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seen.Requests = append(m.seen.Requests, string(request))
	contentType, body := m.driver.answer(m, r.URL.Path, request)
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, body) // a client that has gone fails its test
}

// next returns the call of a new turn, if one is left. Each is made once, whether or not its result comes back.
func (m *model) next() (index int, call Call, ok bool) {
	if m.turns++; m.turns > len(m.calls) {
		return 0, Call{}, false
	}
	return m.turns - 1, m.calls[m.turns-1], true
}

// responses speaks OpenAI's Responses API, for Codex and Copilot.
type responses struct{}

type offered struct {
	Name  string
	Tools []offered
}

func (responses) answer(m *model, _ string, body []byte) (contentType, reply string) {
	var request struct {
		Stream bool
		Tools  []offered
		Input  []struct {
			CallID string `json:"call_id"`
			Output json.RawMessage
			Tools  []offered
		}
	}
	_ = json.Unmarshal(body, &request) // a side request may have a text for its input
	for _, past := range request.Input {
		var index int
		if _, err := fmt.Sscanf(past.CallID, "call_%d", &index); err == nil && past.Output != nil {
			m.seen.Results[index] = textOf(past.Output)
		}
		request.Tools = append(request.Tools, past.Tools...)
	}
	item := Args{
		"type": "message", "id": fmt.Sprint("msg_", len(m.seen.Requests)), "role": "assistant", "status": "completed",
		"content": []Args{{"type": "output_text", "text": "done", "annotations": []Args{}}},
	}
	if len(request.Tools) > 0 { // a side request, such as one for a title, offers none
		m.seen.Tools = namesOf(request.Tools)
		if index, call, ok := m.next(); ok {
			item = callItem(index, call)
		}
	}
	response := Args{
		"id": fmt.Sprint("resp_", len(m.seen.Requests)), "object": "response", "created_at": 1, "status": "completed",
		"output": []Args{item}, "usage": Args{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2},
	}
	if !request.Stream {
		return "application/json", quoted(response)
	}
	for i, event := range []Args{
		{"type": "response.created", "response": Args{"id": response["id"], "status": "in_progress", "output": []Args{}}},
		{"type": "response.output_item.added", "output_index": 0, "item": item},
		{"type": "response.output_item.done", "output_index": 0, "item": item},
		{"type": "response.completed", "response": response},
	} {
		event["sequence_number"] = i
		reply += fmt.Sprintf("event: %s\ndata: %s\n\n", event["type"], quoted(event))
	}
	return "text/event-stream", reply
}

func callItem(index int, call Call) Args {
	item := Args{
		"id": fmt.Sprint("fc_", index), "call_id": fmt.Sprint("call_", index), "name": call.Tool, "status": "completed",
	}
	if call.Namespace != "" {
		item["namespace"] = call.Namespace
	}
	if text, isText := call.Input.(string); isText {
		item["type"], item["input"] = "custom_tool_call", text
	} else {
		item["type"], item["arguments"] = "function_call", quoted(call.Input)
	}
	return item
}

func namesOf(tools []offered) (names []string) {
	for _, tool := range tools {
		if names = append(names, namesOf(tool.Tools)...); tool.Name != "" && tool.Tools == nil {
			names = append(names, tool.Name)
		}
	}
	return names
}

// textOf returns a string, or the texts of a list of parts.
func textOf(output json.RawMessage) (text string) {
	var parts []struct{ Text string }
	if json.Unmarshal(output, &text) == nil || json.Unmarshal(output, &parts) != nil {
		return text
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, "\n")
}
