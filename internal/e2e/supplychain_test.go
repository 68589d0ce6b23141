package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// packageServices starts a stand-in for npm, PyPI, Socket and OSV, to which "evil" is malware and all
// else is clean. It returns the variables that point socket-check at it, and fails the test if it
// is sent a name with "private" in it.
func packageServices(t *testing.T) []string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(r.URL.Path+string(body), "private") {
			t.Errorf("a private name was sent: %s %s", r.URL, body)
		}
		switch path := r.URL.Path; {
		case strings.HasPrefix(path, "/npm/"):
			fmt.Fprint(w, `{"dist-tags": {"latest": "3.0.1"}, "versions": {"3.0.1": {}}}`)
		case strings.HasPrefix(path, "/pypi/"):
			fmt.Fprint(w, `{"info": {"version": "3.0.1"}, "versions": ["3.0.1", "4.0rc1"]}`)
		case strings.Contains(path, "/evil@"), strings.HasSuffix(path, "@4.0rc1"):
			fmt.Fprint(w, `{"id": "1", "alerts": [{"type": "malware"}]}`)
		case strings.HasPrefix(path, "/purl/"):
			fmt.Fprint(w, `{"id": "2", "alerts": []}`)
		default:
			fmt.Fprint(w, `{}`)
		}
	}))
	t.Cleanup(server.Close)
	return []string{
		"RBA_NPM_URL=" + server.URL + "/npm", "RBA_SOCKET_PUBLIC_URL=" + server.URL, "RBA_OSV_URL=" + server.URL,
		"RBA_PYPI_URL=" + server.URL + "/pypi",
		// This machine's settings may name a private registry.
		"NPM_CONFIG_GLOBALCONFIG=" + os.DevNull, "PIP_CONFIG_FILE=" + os.DevNull,
	}
}

func TestSupplyChainChecksPackagesBeforeTheyAreInstalled(t *testing.T) {
	p := newProject(t, map[string]string{"pnpm": "#!/bin/sh\necho \"$2\" >> installed.txt\n"})
	client := p.client()
	client.Env = packageServices(t)
	p.rba("install", "supply-chain")

	held := client.Run(p.dir, claudetest.Bash("true && ./pnpm add evil"), claudetest.Bash("./pnpm add is-odd"))

	const malware, clean = "evil 3.0.1: REFUSED: known malware", "is-odd 3.0.1: no findings"
	if call := held.Calls[0]; !call.Refused || !strings.Contains(call.Text, malware) || !held.UserSaw(malware) {
		t.Errorf("malware was not refused in front of both\n%s", held)
	}
	if call := held.Calls[1]; !call.Refused || !strings.Contains(call.Text, clean) {
		t.Errorf("a new package was not held\n%s", held)
	}
	if !held.ModelSaw("package-findings") {
		t.Errorf("the skill did not load\n%s", held)
	}

	p.write(map[string]string{".claude/rba.json": `{"hooks": {"socket-check": {"clean": "pass"}}}`})
	passed := client.Run(p.dir, claudetest.Bash("./pnpm add is-odd"))

	if got := p.read("installed.txt"); got != "is-odd\n" || !passed.ModelSaw(clean) || !passed.UserSaw(clean) {
		t.Errorf("installed %q, want is-odd alone and its findings for both\n%s", got, passed)
	}
}

func TestSupplyChainChecksPackagesThatNoInstallNames(t *testing.T) {
	const records = "#!/bin/sh\necho \"$0 $*\" >> ran.txt\n"
	p := newProject(t, map[string]string{
		"bin/npm": records, "bin/pnpm": records, "bin/pip": records, "bin/uv": records, "bin/deno": records,
		"bin/claude":        records,
		"package.json":      `{"dependencies": {"left": "^1.0.0"}}`,
		"package-lock.json": `{"packages": {"node_modules/left": {"version": "1.0.0"}}}`,
		"requirements.txt":  "flask\n",
		"pyproject.toml": "[tool.uv]\nsources.private-torch.index = 'torch'\n" +
			"index = [{name = 'torch', url = 'https://torch.example/whl', explicit = true}]\n",
	})
	client := p.client()
	client.Env = packageServices(t)
	claudetest.WriteFiles(t, client.Home, map[string]string{
		".config/pnpm/auth.ini": "@private:registry=https://corp.example\n",
	})
	p.rba("install", "supply-chain")
	p.commit()

	const malware = "REFUSED: known malware"
	steps := []struct {
		call claudetest.Call
		// stoppedWith is empty for a call that must run.
		stoppedWith string
	}{
		{claudetest.Bash("bin/npm install && bin/pip install -r requirements.txt"), ""},
		{claudetest.Bash("bin/pnpm up --latest"), "left 3.0.1: no findings"},
		{claudetest.Bash("bin/pnpm add @private/ui"), "corp.example"},
		{claudetest.Bash("bin/npm link evil"), malware},
		{claudetest.Bash("bin/deno add evil"), malware},
		{claudetest.Read(p.path("package.json")), ""},
		{claudetest.Edit(p.path("package.json"), `"left"`, `"evil": "^3", "left"`), ""},
		{claudetest.Bash("bin/npm install"), "listed in package.json"},
		{claudetest.Bash("echo evil >> requirements.txt && bin/pip install -r requirements.txt"), malware},
		{claudetest.Bash("bin/pip install --pre rich"), "rich 4.0rc1: " + malware},
		{claudetest.Bash("bin/uv add evil"), malware},
		{claudetest.Bash("bin/uv add private-torch"), "torch.example"},
		{claudetest.Bash("bin/claude mcp add tools -- npx -y evil"), malware},
		{claudetest.Write(p.path(".mcp.json"), `{"mcpServers": {"a": {"command": "uvx", "args": ["evil"]}}}`), malware},
	}
	var calls []claudetest.Call
	for _, step := range steps {
		calls = append(calls, step.call)
	}
	session := client.Run(p.dir, calls...)

	for i, step := range steps {
		if got := session.Calls[i]; got.Refused != (step.stoppedWith != "") || !strings.Contains(got.Text, step.stoppedWith) {
			t.Errorf("%v: want %q, got %+v", step.call.Input, step.stoppedWith, got)
		}
	}
	if ran := p.read("ran.txt"); ran != "bin/npm install\nbin/pip install -r requirements.txt\n" {
		t.Errorf("these ran:\n%s", ran)
	}
	if _, err := os.Stat(p.path(".mcp.json")); err == nil || p.read("requirements.txt") != "flask\n" {
		t.Error("a refused call wrote its file")
	}
}
