package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

var madeUpToken = "ghp_" + strings.Repeat("x7Kq", 9)

const tokenMask = "[masked:github-token]"

func TestSecretGuardHidesSecretsFromTheModel(t *testing.T) {
	config := "host: a.io\ntoken: " + madeUpToken + "\nport: 80\n"
	p := newProject(t, map[string]string{"config.yml": config, ".gitignore": ".env\n", ".env": "PIN=swordfish\n"})
	client := p.client()
	p.rba("install", "secret-guard")

	session := client.Run(p.dir,
		claudetest.Read(p.path("config.yml")),
		claudetest.Bash("cat config.yml"),
		claudetest.Call{Tool: "Grep", Input: map[string]any{
			"pattern": "token", "path": "config.yml", "output_mode": "content",
		}},
		claudetest.Read(p.path(".env")),
		claudetest.Bash("cat .env && false"),
		claudetest.Write(p.path("config.yml"), strings.Replace(config, madeUpToken, tokenMask, 1)),
		claudetest.Edit(p.path("config.yml"), "port: 80", "port: 443"),
		claudetest.Read(p.path("config.yml")),
	)

	for _, call := range session.Calls[:3] {
		if !call.Ran() || !strings.Contains(call.Text, "token: "+tokenMask) {
			t.Errorf("%s was not masked\n%s", call.Tool, session)
		}
	}
	for _, call := range session.Calls[3:6] {
		if !call.Refused || !strings.Contains(call.Text, "secret-guard") {
			t.Errorf("%s was not stopped\n%s", call.Tool, session)
		}
	}
	if session.ModelSaw(madeUpToken) || session.ModelSaw("swordfish") || !session.UserSaw("secret-guard hid a secret") {
		t.Errorf("the model saw a secret, or the user was not told\n%s", session)
	}
	if got := p.read("config.yml"); got != strings.Replace(config, "80", "443", 1) {
		t.Errorf("an edit beside a masked value left %q\n%s", got, session)
	}
}

func TestSecretGuardKeepsSecretsOutOfCommandsAndTrackedFiles(t *testing.T) {
	p := newProject(t, map[string]string{".gitignore": "local.txt\n"})
	client := p.client()
	p.rba("install", "secret-guard")

	session := client.Run(p.dir,
		claudetest.Bash("echo "+madeUpToken+" > leak.txt"),
		claudetest.Write(p.path("leak.txt"), madeUpToken),
		claudetest.Write(p.path("local.txt"), madeUpToken),
	)

	if _, err := os.Stat(p.path("leak.txt")); err == nil || !session.Calls[0].Refused || !session.Calls[1].Refused {
		t.Errorf("the secret was not stopped\n%s", session)
	}
	if !session.Calls[2].Ran() || p.read("local.txt") != madeUpToken {
		t.Errorf("the ignored file was not written\n%s", session)
	}
}

// The client hands a web search to the model's server, which here is the scripted one.
func TestSecretGuardScrubsAWebSearch(t *testing.T) {
	p := newProject(t, nil)
	client := p.client()
	p.rba("install", "secret-guard")

	input := map[string]any{"query": "why is " + madeUpToken + " rejected"}
	session := client.Run(p.dir, claudetest.Call{Tool: "WebSearch", Input: input})

	areBothTold := session.ModelSaw("secret-guard replaced") && session.UserSaw("secret-guard removed")
	if !session.ModelSaw("why is "+tokenMask+" rejected") || !areBothTold {
		t.Errorf("the search was not scrubbed, or someone was not told\n%s", session)
	}
}
