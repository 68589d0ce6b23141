package messages

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Request asks for one answer in JSON.
type Request struct {
	Model     string       `json:"model"`
	MaxTokens int          `json:"max_tokens"`
	System    []block      `json:"system"`
	Messages  []message    `json:"messages"`
	Output    outputConfig `json:"output_config"`
}

type message struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

type block struct {
	Type  string       `json:"type"`
	Text  string       `json:"text"`
	Cache cacheControl `json:"cache_control,omitzero"`
}

type cacheControl struct {
	Type string `json:"type"`
}

type outputConfig struct {
	Effort string `json:"effort,omitempty"`
	Format format `json:"format"`
}

type format struct {
	Type   string          `json:"type"`
	Schema json.RawMessage `json:"schema"`
}

// NewRequest marks the system prompt for caching, and holds the answer to a JSON Schema.
func NewRequest(model, system, prompt, schema string) Request {
	request := Request{
		Model:     model,
		MaxTokens: 2048, // thinking counts toward this, and comes first
		System:    []block{{Type: "text", Text: system, Cache: cacheControl{Type: "ephemeral"}}},
		Messages:  []message{{Role: "user", Content: []block{{Type: "text", Text: prompt}}}},
		Output:    outputConfig{Format: format{Type: "json_schema", Schema: json.RawMessage(schema)}},
	}
	// Only where it is known to be taken: Haiku 4.5 takes none.
	if strings.HasPrefix(model, "claude-haiku-5") {
		request.Output.Effort = "low"
	}
	return request
}

// A Reply is the model's message.
type Reply struct {
	Model      string          `json:"model"`
	StopReason string          `json:"stop_reason"`
	Content    []block         `json:"content"`
	Usage      json.RawMessage `json:"usage"`
}

// Decode unmarshals the answer, which may follow blocks of thinking. Its error wraps [ErrUnreadable].
func (r *Reply) Decode(answer any) error {
	if r.StopReason != "end_turn" {
		return fmt.Errorf("%w: the model stopped with %q", ErrUnreadable, r.StopReason)
	}
	var text []byte
	for _, b := range r.Content {
		if b.Type == "text" {
			text = append(text, b.Text...)
		}
	}
	if err := json.Unmarshal(text, answer); err != nil {
		return fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return nil
}
