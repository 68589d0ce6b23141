package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// packageServices starts a stand-in for npm, Socket and OSV, to which "evil" is malware and all
// else is clean. It returns the variables that point socket-check at it.
func packageServices(t *testing.T) []string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasPrefix(path, "/npm/"):
			fmt.Fprint(w, `{"dist-tags": {"latest": "3.0.1"}}`)
		case strings.HasPrefix(path, "/purl/pkg:npm/evil@"):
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
		"NPM_CONFIG_GLOBALCONFIG=" + os.DevNull, // this machine's may name a private registry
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
