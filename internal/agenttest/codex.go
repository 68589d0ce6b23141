package agenttest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
)

type codex struct {
	responses
	reviewed []CodexHook
}

const codexSettings = `model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features.apps = false
features.plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[mcp_servers.notes]
command = "node"
args = [%s]
required = true
default_tools_approval_mode = "approve"
`

func (d *codex) prepare(c *Client, modelURL string) (args, env []string) {
	settings := fmt.Appendf(nil, codexSettings, modelURL, quoted(c.path("server.js")))
	for _, folder := range c.trusted {
		settings = fmt.Appendf(settings, "\n[projects.%s]\ntrust_level = \"trusted\"\n", quoted(folder))
	}
	for _, hook := range d.reviewed {
		settings = fmt.Appendf(settings, "\n[hooks.state.%s]\ntrusted_hash = %q\n", quoted(hook.Key), hook.CurrentHash)
	}
	c.write("config.toml", string(settings))
	args = []string{"exec", "--json", "--model", c.Model, "--sandbox", "danger-full-access", "go"}
	return args, []string{"SCRIPTED_KEY=made-up"}
}

// A CodexHook is a handler as Codex lists it.
type CodexHook struct {
	Key, CurrentHash string
	// TrustStatus is trusted, untrusted or modified.
	TrustStatus string
}

// Review approves the handlers that the client finds in a folder, as a user does with /hooks. Only Codex asks for that.
func (c *Client) Review(dir string) {
	c.t.Helper()
	if d, isCodex := c.driver.(*codex); isCodex {
		d.reviewed = c.CodexHooks(dir)
		d.prepare(c, idleURL)
	}
}

// CodexHooks asks Codex's own server which handlers it finds in a folder.
func (c *Client) CodexHooks(dir string) []CodexHook {
	c.t.Helper()
	_, env := c.driver.prepare(c, idleURL)
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	server := c.command(ctx, dir, []string{"app-server"}, env)
	stdin, _ := server.StdinPipe() // neither fails before the start
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		c.t.Fatal(err)
	}
	defer func() {
		_ = stdin.Close()
		_, _ = io.Copy(io.Discard, stdout)
		_ = server.Wait()
	}()
	fmt.Fprintf(stdin, `{"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}}
{"method": "initialized"}
{"id": 2, "method": "hooks/list", "params": {"cwds": [%s]}}
`, quoted(dir))
	for replies := json.NewDecoder(stdout); ; {
		var reply struct {
			ID     int
			Result struct{ Data []struct{ Hooks []CodexHook } }
		}
		if err := replies.Decode(&reply); err != nil {
			c.t.Fatalf("Codex did not list its hooks: %v", err)
		}
		if reply.ID == 2 && len(reply.Result.Data) == 1 {
			return reply.Result.Data[0].Hooks
		}
	}
}
