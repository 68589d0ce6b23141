// Package claudetest drives the real Claude Code client against a scripted model on loopback.
//
//	client := claudetest.New(t) // skips the test unless RBA_TEST_CLAUDE names the client
//	session := client.Run(project, claudetest.Bash("git reset --hard"), claudetest.Bash("echo fine"))
//	session.Calls[0].Refused // true when a guard stopped the call
//	session.Calls[1].Text    // "fine"
//
// The client gets a scratch HOME, a clean environment and a made-up key. The calls really run.
package claudetest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// patience covers a cold Go build by a launcher on a busy machine.
const patience = 5 * time.Minute

// A Client is the real client with a HOME of its own. Its fields may change between runs.
type Client struct {
	Home       string   // lasts from run to run; replace it to share one with rba
	Path       string   // PATH; see WithoutGo
	Env        []string // further NAME=value pairs, which win over the defaults
	PluginDirs []string
	Prompt     string
	Mode       string   // the permission mode
	Allow      []string // tools that need no permission; nil means every tool that is called
	Flags      []string // further flags for Run

	t          testing.TB
	executable string
}

// New returns a client, or skips the test when there is none.
func New(t testing.TB) *Client {
	t.Helper()
	executable := os.Getenv("RBA_TEST_CLAUDE")
	if executable == "" {
		Skip(t, "RBA_TEST_CLAUDE does not name the executable of @anthropic-ai/claude-code")
	}
	return &Client{Home: Dir(t, "home"), Path: Path(), Prompt: "go", Mode: "default", t: t, executable: executable}
}

// Skip skips a test that lacks a tool, or fails it when RBA_TEST_NO_SKIP is 1, as in CI.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("RBA_TEST_NO_SKIP") == "1" {
		t.Fatalf("%s, and RBA_TEST_NO_SKIP forbids skipping", reason)
	}
	t.Skip(reason)
}

// WithoutGo takes the Go toolchain off the client's PATH.
func (c *Client) WithoutGo() *Client {
	c.t.Helper()
	c.Path = PathWithout(c.t, "go")
	return c
}

// Run starts a headless session in dir, where the model makes the calls one per turn and then says "done".
// Whatever the hooks decide, only a client that does not end fails the test.
func (c *Client) Run(dir string, calls ...Call) *Session {
	c.t.Helper()
	model := newModel(calls)
	server := httptest.NewServer(model)
	defer server.Close()

	args := []string{"-p", "--output-format", "stream-json", "--verbose", "--include-hook-events",
		"--append-system-prompt", mainConversation, "--permission-mode", c.Mode}
	if allowed := c.allowed(calls); len(allowed) > 0 {
		args = append(args, "--allowedTools="+strings.Join(allowed, ","))
	}
	for _, plugin := range c.PluginDirs {
		args = append(args, "--plugin-dir="+plugin)
	}
	output := c.exec(dir, server.URL, c.Prompt, append(args, c.Flags...))

	session := model.session()
	session.ExitCode, session.Stderr = output.ExitCode, output.Stderr
	if err := session.readEvents(output.Stdout); err != nil {
		c.t.Fatalf("read the client's events: %v", err)
	}
	return session
}

// Output is what a command printed and how it ended.
type Output struct {
	ExitCode       int
	Stdout, Stderr string
}

func (o Output) String() string { return o.Stdout + o.Stderr }

// Command runs a subcommand of the client, such as "plugin", "validate", ".", in dir.
func (c *Client) Command(dir string, args ...string) Output {
	c.t.Helper()
	server := httptest.NewServer(newModel(nil))
	defer server.Close()
	return c.exec(dir, server.URL, "", args)
}

// MustCommand is Command for a subcommand that has to succeed.
func (c *Client) MustCommand(dir string, args ...string) Output {
	c.t.Helper()
	output := c.Command(dir, args...)
	if output.ExitCode != 0 {
		c.t.Fatalf("claude %s: exit %d\n%s", strings.Join(args, " "), output.ExitCode, output)
	}
	return output
}

// Trust records that the user accepted the trust dialog for a project. Call it before the first run.
func (c *Client) Trust(project string) {
	c.t.Helper()
	state, err := json.Marshal(map[string]any{
		"projects": map[string]any{project: map[string]bool{"hasTrustDialogAccepted": true}},
	})
	if err != nil {
		c.t.Fatal(err)
	}
	WriteFiles(c.t, c.Home, map[string]string{".claude.json": string(state)})
}

func (c *Client) allowed(calls []Call) []string {
	if c.Allow != nil {
		return c.Allow
	}
	var tools []string
	for _, call := range calls {
		tools = append(tools, call.Tool)
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

func (c *Client) exec(dir, modelURL, stdin string, args []string) Output {
	c.t.Helper()
	executable, err := filepath.Abs(c.executable)
	if err != nil {
		c.t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, executable, args...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = slices.Concat(Environ(c.t, c.Home), []string{"PATH=" + c.Path}, c.Env, []string{
		"ANTHROPIC_API_KEY=made-up",
		"ANTHROPIC_BASE_URL=" + modelURL,
		"CLAUDE_CODE_TMPDIR=" + c.t.TempDir(),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
	})
	// An interrupt lets the client stop its own hooks.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	output := Capture(c.t, cmd)
	if ctx.Err() != nil {
		c.t.Fatalf("the client did not end within %s\n%s", patience, output)
	}
	return output
}

// Capture runs a command to its end. Only one that cannot start fails the test.
func Capture(t testing.TB, cmd *exec.Cmd) Output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second
	if err := cmd.Run(); cmd.ProcessState == nil || errors.Is(err, exec.ErrWaitDelay) {
		t.Fatalf("run %s: %v", cmd, err)
	}
	return Output{ExitCode: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}
