// Package hooktest runs a hook inside a Go test, in a scratch project with a scratch home
// folder and an environment of its own.
//
//	p := hooktest.New(t, "no-deploy", Hook)
//	if v := p.Run(hooktest.Bash("make deploy")); v.Decision != sdk.Refused {
//		t.Errorf("got %+v", v)
//	}
package hooktest

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A Payload is an event's fields, under the names that Claude Code gives them.
type Payload map[string]any

// Event returns an event with only the fields that all events have.
func Event(name sdk.EventName) Payload { return Payload{"hook_event_name": name} }

// Tool returns the PreToolUse event of a call. The input is an [sdk.ToolInput], or anything else
// that marshals to the tool's arguments.
func Tool(name string, input any) Payload {
	return Event(sdk.PreToolUse).With("tool_name", name).With("tool_input", input).With("tool_use_id", "toolu_test")
}

// Bash returns the PreToolUse event of a shell command.
func Bash(command string) Payload { return Tool("Bash", Payload{"command": command}) }

// PowerShell returns the PreToolUse event of a command for that shell.
func PowerShell(command string) Payload { return Tool("PowerShell", Payload{"command": command}) }

// Returning turns a call's PreToolUse event into its PostToolUse event.
func (p Payload) Returning(response any) Payload {
	return p.With("hook_event_name", sdk.PostToolUse).With("tool_response", response)
}

// With returns a copy of the payload with one field set.
func (p Payload) With(field string, value any) Payload {
	changed := Payload{}
	maps.Copy(changed, p)
	changed[field] = value
	return changed
}

// A Project is a scratch project with one hook installed. Its fields may be changed between runs.
type Project struct {
	// Home is the scratch home folder, and Root the project, which starts as Home/app.
	Home, Root string
	// Env is the hook's environment, besides HOME and CLAUDE_PROJECT_DIR.
	Env map[string]string
	// Runner runs the hook, at first as a guard on PreToolUse.
	Runner sdk.Runner
	// ForUser makes the hook one that the user installed for themselves.
	ForUser bool

	t testing.TB
}

// New returns a project that is removed when the test ends.
func New(t testing.TB, name string, hook sdk.Hook) *Project {
	t.Helper()
	home := filepath.Join(sdk.RealPath(t.TempDir()), "dev")
	p := &Project{
		Home:   home,
		Root:   filepath.Join(home, "app"),
		Env:    map[string]string{},
		Runner: sdk.Runner{Name: name, Hook: hook, Guards: []sdk.EventName{sdk.PreToolUse}},
		t:      t,
	}
	p.check(os.MkdirAll(p.Root, 0o755))
	return p
}

// Path returns the absolute form of a path that is relative to the project.
func (p *Project) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Root, name)
}

// Write makes a file and its folders, and returns its absolute path.
func (p *Project) Write(name, content string) string {
	p.t.Helper()
	path := p.Path(name)
	p.check(os.MkdirAll(filepath.Dir(path), 0o755))
	p.check(os.WriteFile(path, []byte(content), 0o644))
	return path
}

// Read returns a file's content, and fails the test when there is none.
func (p *Project) Read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(p.Path(name))
	p.check(err)
	return string(data)
}

// SetOptions gives the hook options, as a JSON object, in the project's .claude/rba.json.
func (p *Project) SetOptions(object string) {
	p.t.Helper()
	p.Write(places.ProjectOptions, `{"hooks": {"`+p.Runner.Name+`": `+object+`}}`)
}

// Run returns the hook's verdict. The event's cwd is the project unless the payload says otherwise.
func (p *Project) Run(payload Payload) sdk.Verdict {
	p.t.Helper()
	event := Payload{
		"session_id": "test-session", "cwd": p.Root, "transcript_path": filepath.Join(p.Home, "transcript.jsonl"),
	}
	maps.Copy(event, payload)
	stdin, err := json.Marshal(event)
	p.check(err)
	return p.Runner.Verdict(p.process(stdin))
}

// An Answer is what Claude Code gets from a hook.
type Answer struct {
	Code           int
	Stdout, Stderr string
}

// Answer runs the hook on any bytes, as its executable would.
func (p *Project) Answer(stdin string) Answer {
	var stdout, stderr bytes.Buffer
	process := p.process([]byte(stdin))
	process.Stdout, process.Stderr = &stdout, &stderr
	code := p.Runner.Run(process)
	return Answer{Code: code, Stdout: stdout.String(), Stderr: stderr.String()}
}

func (p *Project) process(stdin []byte) sdk.Process {
	env := map[string]string{"HOME": p.Home, "CLAUDE_PROJECT_DIR": p.Root}
	maps.Copy(env, p.Env)
	owner := p.Root
	if p.ForUser {
		owner = p.Home
	}
	return sdk.Process{
		Stdin:      bytes.NewReader(stdin),
		Getenv:     func(name string) string { return env[name] },
		Executable: filepath.Join(owner, places.Dir, places.Entries, p.Runner.Name, "libexec", "hooks"),
	}
}

func (p *Project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
