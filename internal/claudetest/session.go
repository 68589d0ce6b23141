package claudetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A Call is a tool call that the scripted model makes.
type Call struct {
	Tool  string
	Input map[string]any
}

// Bash is a call that runs a shell command.
func Bash(command string) Call { return Call{"Bash", map[string]any{"command": command}} }

// PowerShell is a call of the tool that the client has with pwsh on its PATH and
// CLAUDE_CODE_USE_POWERSHELL_TOOL=1.
func PowerShell(command string) Call { return Call{"PowerShell", map[string]any{"command": command}} }

// Read is a call that reads a file.
func Read(path string) Call { return Call{"Read", map[string]any{"file_path": path}} }

// Write is a call that writes a file.
func Write(path, content string) Call {
	return Call{"Write", map[string]any{"file_path": path, "content": content}}
}

// Edit is a call that replaces text in a file, which an earlier call must have read or written.
func Edit(path, old, replacement string) Call {
	return Call{"Edit", map[string]any{"file_path": path, "old_string": old, "new_string": replacement}}
}

// A Session is what one run of the client did.
type Session struct {
	Calls    []Result  // one for each call, in order
	Context  []string  // the labelled hook text that the model saw, over the whole session
	Hooks    []HookRun // the handler runs that the client reported
	Notices  []string  // what the client told the user, such as "Stop says: ..."
	Loaded   Loaded
	Requests []string // the body of every request to the model, to prove what it never saw
	Turns    int      // how often the model was asked in the main conversation
	Final    string   // the session's last words
	ExitCode int
	Stderr   string
}

// A Result is what came of a call.
type Result struct {
	Call
	Answered bool     // false when the session ended before the model got a result
	Text     string   // the result as the model read it
	IsError  bool     // refused, or ran and failed
	Refused  bool     // a hook or the permission check stopped it; headless, "ask" does too
	Context  []string // the labelled hook text that came with the result
}

// Ran reports whether the call ran and succeeded.
func (r Result) Ran() bool { return r.Answered && !r.IsError }

// A HookRun is one run of one handler.
type HookRun struct {
	Name     string `json:"hook_name"` // such as "PreToolUse:Bash"
	Event    string `json:"hook_event"`
	Outcome  string `json:"outcome"` // "success", "error" or "cancelled"
	ExitCode int    `json:"exit_code"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
}

// Loaded is what the client had loaded when the session began.
type Loaded struct {
	Version      string            `json:"claude_code_version"`
	Tools        []string          `json:"tools"`
	Plugins      []Plugin          `json:"plugins"`
	PluginErrors []json.RawMessage `json:"plugin_errors"`
	Skills       []string          `json:"skills"`
	Agents       []string          `json:"agents"`
	Commands     []string          `json:"slash_commands"`
}

// A Plugin is a loaded plugin.
type Plugin struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// HasPlugin reports whether the named plugin loaded.
func (l Loaded) HasPlugin(name string) bool {
	return slices.ContainsFunc(l.Plugins, func(p Plugin) bool { return p.Name == name })
}

// HooksOn returns the handler runs of one event.
func (s *Session) HooksOn(event string) []HookRun {
	return slices.DeleteFunc(slices.Clone(s.Hooks), func(run HookRun) bool { return run.Event != event })
}

// ModelSaw reports whether text was in any request to the model.
func (s *Session) ModelSaw(text string) bool {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	text = strings.TrimSuffix(quoted.String()[1:], "\"\n")
	return slices.ContainsFunc(s.Requests, func(body string) bool { return strings.Contains(body, text) })
}

// UserSaw reports whether text was in any notice.
func (s *Session) UserSaw(text string) bool {
	return slices.ContainsFunc(s.Notices, func(notice string) bool { return strings.Contains(notice, text) })
}

// String tells the session's story, for the message of a failed test.
func (s *Session) String() string {
	var b strings.Builder
	for _, call := range s.Calls {
		fmt.Fprintf(&b, "call %s %v: refused %t, error %t: %q\n",
			call.Tool, call.Input, call.Refused, call.IsError, call.Text)
	}
	for _, run := range s.Hooks {
		fmt.Fprintf(&b, "hook %s: %s, exit %d, stdout %q, stderr %q\n",
			run.Name, run.Outcome, run.ExitCode, run.Stdout, run.Stderr)
	}
	fmt.Fprintf(&b, "context %q\nnotices %q\nfinal %q, exit %d, stderr %q",
		s.Context, s.Notices, s.Final, s.ExitCode, s.Stderr)
	return b.String()
}

// readEvents takes in the client's stream-json output.
func (s *Session) readEvents(stream string) error {
	for line := range strings.Lines(stream) {
		var kind struct{ Type, Subtype string }
		if json.Unmarshal([]byte(line), &kind) != nil {
			continue // plain text, which the client prints when it fails early
		}
		if err := s.readEvent(kind.Type, kind.Subtype, []byte(line)); err != nil {
			return fmt.Errorf("%w in %s", err, line)
		}
	}
	return nil
}

func (s *Session) readEvent(kind, subtype string, event []byte) (err error) {
	switch {
	case subtype == "init":
		err = json.Unmarshal(event, &s.Loaded)
	case subtype == "hook_response":
		var run HookRun
		err = json.Unmarshal(event, &run)
		s.Hooks = append(s.Hooks, run)
	case subtype == "informational" || subtype == "notification":
		var notice struct{ Content, Text string }
		err = json.Unmarshal(event, &notice)
		s.Notices = append(s.Notices, cmp.Or(notice.Content, notice.Text))
	case kind == "result":
		var end struct {
			Result  string
			Denials []struct {
				ID string `json:"tool_use_id"`
			} `json:"permission_denials"`
		}
		err = json.Unmarshal(event, &end)
		s.Final = end.Result
		for _, denial := range end.Denials {
			if i, ok := CallIndex(denial.ID); ok && i < len(s.Calls) {
				s.Calls[i].Refused = true
			}
		}
	}
	return err
}
