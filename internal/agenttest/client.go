// Package agenttest drives the real Codex, Copilot and Gemini clients against a scripted model on loopback, as
// package claudetest does for Claude Code.
//
//	client := agenttest.New(t, &agents.Codex, home) // skips the test unless RBA_TEST_CODEX names the client
//	client.Trust(project)
//	session := client.Run(project, client.Shell("echo fine"))
//	session.Results[0] // holds "fine"
//
// A client gets a scratch HOME, a clean environment and a made-up key, with telemetry off. The calls really run.
package agenttest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/claudetest"
)

// patience covers a cold Go build by a launcher on a busy machine.
const patience = 5 * time.Minute

// A Client is a real client with a HOME of its own. Its fields may change between runs.
type Client struct {
	Agent *agents.Agent
	Home  string
	// Model decides which tools the client offers.
	Model string
	// Env has further NAME=value pairs, which win over the defaults.
	Env []string

	t          testing.TB
	executable string
	driver     driver
	trusted    []string
}

// A driver is what differs between the clients.
type driver interface {
	// prepare writes the client's settings, and returns its arguments and variables.
	prepare(c *Client, modelURL string) (args, env []string)
	// answer returns the body of the model's reply to a request.
	answer(m *model, path string, request []byte) (contentType, body string)
}

// New returns an agent's client, or skips the test when there is none.
func New(t testing.TB, a *agents.Agent, home string) *Client {
	t.Helper()
	variable := "RBA_TEST_" + strings.ToUpper(a.Name)
	if os.Getenv(variable) == "" {
		claudetest.Skip(t, variable+" does not name the executable of "+a.Title+" "+a.Version)
	}
	executable, err := filepath.Abs(os.Getenv(variable))
	if err != nil {
		t.Fatal(err)
	}
	c := &Client{Agent: a, Home: home, t: t, executable: executable}
	switch a {
	case &agents.Codex:
		c.driver, c.Model = &codex{}, "gpt-5.5"
	case &agents.Copilot:
		c.driver, c.Model = copilot{}, "claude-sonnet-4.5"
	default:
		c.driver, c.Model = gemini{}, "gemini-2.5-pro"
	}
	c.write("server.js", mcpServer)
	return c
}

// Trust records that the user trusts a folder.
func (c *Client) Trust(folder string) {
	c.trusted = append(c.trusted, folder)
	c.driver.prepare(c, idleURL)
}

// idleURL stands for the model in settings that no session will use.
const idleURL = "http://127.0.0.1:1"

// A Session is what one run of a client did.
type Session struct {
	// Results has what the model read of each call, which is empty if the session ended before.
	Results []string
	// Tools are those that the model was offered.
	Tools []string
	// Requests are the bodies of all requests to the model, to prove what it never saw.
	Requests []string
	claudetest.Output
}

// ModelSaw reports whether a text without quotes or line breaks was in any request to the model.
func (s *Session) ModelSaw(text string) bool {
	return slices.ContainsFunc(s.Requests, func(body string) bool { return strings.Contains(body, text) })
}

// String tells the session's story, for the message of a failed test.
func (s *Session) String() string {
	return fmt.Sprintf("results %q\nexit %d, stderr %q", s.Results, s.ExitCode, s.Stderr)
}

// Run starts a headless session in dir, where the model makes the calls one per turn and then says "done".
func (c *Client) Run(dir string, calls ...Call) *Session {
	c.t.Helper()
	m := &model{driver: c.driver, calls: calls, seen: Session{Results: make([]string, len(calls))}}
	server := httptest.NewServer(m)
	defer server.Close()
	args, env := c.driver.prepare(c, server.URL)
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	output := claudetest.Capture(c.t, c.command(ctx, dir, args, env))
	if ctx.Err() != nil {
		c.t.Fatalf("%s did not end within %s\n%s", c.Agent.Title, patience, output)
	}
	session := m.session()
	session.Output = output
	return session
}

func (c *Client) command(ctx context.Context, dir string, args, env []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.executable, args...)
	cmd.Dir, cmd.Env = dir, slices.Concat(claudetest.Environ(c.t, c.Home), c.Env, env)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it stops its own hooks
	return cmd
}

// path names a file in the client's folder of the user's.
func (c *Client) path(name string) string { return filepath.Join(c.Home, c.Agent.Folder, name) }

func (c *Client) write(name, text string) {
	c.t.Helper()
	claudetest.WriteFiles(c.t, c.path(""), map[string]string{name: text})
}

func quoted(value any) string {
	text, _ := json.Marshal(value) // tests give only plain values
	return string(text)
}
