package contentjudge

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

// The expected headers are those that Claude Code 2.1.358 sends for the same variable.
func TestCustomHeadersAreSentAsTheClientSendsThem(t *testing.T) {
	want := map[string]string{"X-A": "1", "X-B": "a:b , c", "X-D": "2", "X-E": "", "X-L": `a\nX-M: b`, "X-U": "caf\xe9"}
	p := newProject(t, func(w http.ResponseWriter, r *http.Request) {
		for name, value := range want {
			if got := r.Header[name]; len(got) != 1 || got[0] != value {
				t.Errorf("%s is %q, want %q", name, got, value)
			}
		}
		verdict(records.Pass)(w, r)
	})
	p.Env["ANTHROPIC_CUSTOM_HEADERS"] = "\ufeffX-A: 1\r\n\n  X-B :  a:b , c \nno colon\nX-E:\nX-D: 1\nx-d: 2\n" +
		`X-L: a\nX-M: b` + "\nX-U: café\nContent-Type: text/plain"
	if got := p.save(post, "A page."); got != sdk.Pass() || len(p.sent()) != 1 {
		t.Errorf("got %+v after %d requests", got, len(p.sent()))
	}
}

func TestAHeaderThatCannotBeSentIsNamedByItsLine(t *testing.T) {
	for _, line := range []string{"X-B: “private”", "Bad Name: private", ": private", "X-B: private\rX-C: 1"} {
		p := newProject(t, verdict(records.Pass))
		p.Env["ANTHROPIC_CUSTOM_HEADERS"] = "X-A: 1\n" + line
		got := p.save(post, "A page.")
		if got.Decision != sdk.Failed || !strings.Contains(got.Reason, "ANTHROPIC_CUSTOM_HEADERS: line 2") {
			t.Errorf("%q gives %+v", line, got)
		}
		if strings.Contains(got.Reason, "private") || len(p.sent()) > 0 {
			t.Errorf("%q was repeated or sent: %+v", line, got)
		}
	}
}

func TestAHeaderThatAGatewayEchoesIsNotLogged(t *testing.T) {
	p := newProject(t, status(401, `{"error": {"type": "denied", "message": "open-sesame is not valid in eu"}}`))
	p.Env["ANTHROPIC_CUSTOM_HEADERS"] = "X-Gateway-Auth: Token open-sesame\nX-Route: eu"
	p.save(post, "A page.")
	if got := p.logged().Error; !strings.HasSuffix(got, "[masked] is not valid in eu") {
		t.Errorf("logged %q", got)
	}
}
