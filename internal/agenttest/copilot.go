package agenttest

import "path/filepath"

// copilot runs in its offline mode, with a provider of one's own, which needs no login and offers no web tools.
type copilot struct{ responses }

func (copilot) prepare(c *Client, modelURL string) (args, env []string) {
	c.write("config.json", quoted(Args{"trustedFolders": append([]string{}, c.trusted...)}))
	c.write("mcp-config.json", quoted(Args{"mcpServers": Args{
		"notes": Args{"type": "local", "command": "node", "args": []string{c.path("server.js")}, "tools": []string{"*"}},
	}}))
	args = []string{
		"-p", "go", "--output-format", "json", "--allow-all-tools", "--allow-all-paths",
		"--disable-client-telemetry", "--disable-builtin-mcps",
	}
	return args, []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=" + c.Model,
		"COPILOT_PROVIDER_API_KEY=made-up", "COPILOT_PROVIDER_BASE_URL=" + modelURL + "/v1",
		"COPILOT_PROVIDER_WIRE_API=responses",
		// The client unpacks 190 MB of itself. In its own package's folder, that happens once.
		"COPILOT_CACHE_HOME=" + filepath.Join(filepath.Dir(c.executable), "..", ".cache", "copilot"),
	}
}
