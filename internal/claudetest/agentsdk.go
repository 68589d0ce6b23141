package claudetest

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An AgentSDK is npm's @anthropic-ai/claude-agent-sdk. Its types list the client's events and tools,
// and it has the client's loader of settings, which answers far sooner than a session does.
type AgentSDK struct {
	t   testing.TB
	dir string
}

// NewAgentSDK returns the package, or skips the test when there is none.
func NewAgentSDK(t testing.TB) AgentSDK {
	t.Helper()
	dir := os.Getenv("RBA_TEST_AGENT_SDK")
	if dir == "" {
		Skip(t, "RBA_TEST_AGENT_SDK does not name the folder of @anthropic-ai/claude-agent-sdk")
	}
	return AgentSDK{t: t, dir: dir}
}

// Types returns the package's declarations.
func (a AgentSDK) Types() string {
	a.t.Helper()
	data, err := os.ReadFile(filepath.Join(a.dir, "sdk.d.ts"))
	if err != nil {
		a.t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Eval runs the body of an async JavaScript function of sdk and input, and decodes what it returns into result.
func (a AgentSDK) Eval(body string, input, result any) {
	a.t.Helper()
	stdin, err := json.Marshal(input)
	if err != nil {
		a.t.Fatal(err)
	}
	script := `const sdk = await import(process.argv[1]);
		const input = await (await import("node:stream/consumers")).json(process.stdin);
		console.log(JSON.stringify(await (async () => {` + body + `})()));`
	module := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(a.dir, "sdk.mjs"))}
	cmd := exec.CommandContext(a.t.Context(), "node", "--input-type=module", "-e", script, module.String())
	cmd.Dir, cmd.Stdin = a.t.TempDir(), strings.NewReader(string(stdin))
	cmd.Env = append(Environ(a.t, Dir(a.t, "home")), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	output := Capture(a.t, cmd)
	if err := json.Unmarshal([]byte(output.Stdout), result); err != nil {
		a.t.Fatalf("the Agent SDK gave no answer: %v\n%s", err, output)
	}
}
