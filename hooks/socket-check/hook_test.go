package socketcheck

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
)

const token = "made-up"

func TestVerdicts(t *testing.T) {
	for _, token := range []string{"", token} {
		w := newWorld(t)
		w.Env["SOCKET_API_KEY"] = token
		w.expect("pnpm add is-odd", sdk.Asked, "is-odd 2.0.0: no findings from Socket or OSV", "83 of 100")

		w.SetOptions(`{"clean": "pass"}`)
		w.expect("npm i is-odd @types/node", sdk.Passed, "is-odd 2.0.0: no findings", "@types/node 2.0.0: no findings")
		w.expect("npm i old", sdk.Passed, "note: deprecated (Socket)")
		w.expect("cd a && npm i is-odd evil", sdk.Refused, `evil 2.0.0: REFUSED: known malware (Socket: "Steals`)
		w.expect("pip install Evil", sdk.Refused, "known malware")
		w.expect("npm i forbidden", sdk.Refused, "copyleftLicense", "policy forbids")
		w.expect("npm i hijacked@1.6.1", sdk.Refused, "known malware (OSV MAL-2025-1)") // a version that was taken down
		w.expect("npm i hijacked", sdk.Passed, "no findings")
		w.expect("npx suspect", sdk.Asked, "possible malware")
		w.expect("npm i expres", sdk.Asked, "did you mean express?")
		w.expect("npm i leaky", sdk.Asked, `high vulnerability (OSV GHSA-1: "Path traversal")`)
		w.expect("npm i fresh", sdk.Asked, "not checked: Socket has not finished")
		w.expect("npm i unknown", sdk.Asked, "not checked: Socket does not know")
		w.expect("npm i missing", sdk.Asked, "not checked: Socket does not know")
		w.expect("npm i omitted", sdk.Asked, "not checked: Socket left it out")
		w.expect("npm i is-odd@^9", sdk.Asked, "no release that fits")
		w.expect("npm i is-odd $MORE", sdk.Asked, "$MORE: not checked")
		w.expect("npm i acme/widget", sdk.Asked, "acme/widget: not checked")
		w.expect("pip install --no-index -f https://a.example/wheels evil", sdk.Asked, "not checked")
		w.expect(`"$PYTHON" -m pip install evil`, sdk.Refused)
		w.expect("$SUDO npm i evil", sdk.Refused)
		w.expect("npm config set registry https://registry.npmjs.org && npm config set fund false && npm i evil", sdk.Refused)
		if v := w.expect("npm i evil", sdk.Refused); strings.Contains(v.Reason, "\x1b") {
			t.Errorf("a service's text reaches the terminal raw: %q", v.Reason)
		}
	}
}

func TestChecksTheVersionThatWouldBeInstalled(t *testing.T) {
	for command, purl := range map[string]string{
		"npm i a@^1":                            "npm%2Fa%401.4.0",
		"npm i a@2":                             "npm%2Fa%402.0.0",
		"npm i a@~1.5":                          "npm%2Fa%401.5.0",
		"npm i a@1.x":                           "npm%2Fa%401.4.0",
		"npm i @b/a@next":                       "npm%2F%2540b%2Fa%403.0.0-rc.1",
		"npm i a --tag next":                    "npm%2Fa%403.0.0-rc.1",
		"npm_config_tag=next npm i a":           "npm%2Fa%403.0.0-rc.1",
		"npm i a@^3.0.0-rc.0":                   "npm%2Fa%403.0.0-rc.1",
		"pip install --pre a":                   "pypi%2Fa%403.0rc1",
		"pip install --pre 'a<3'":               "pypi%2Fa%402.0",
		"pip install 'a>=2.0b1'":                "pypi%2Fa%403.0rc1",
		"pip install 'a>2'":                     "pypi%2Fa%403.0rc1",
		"uv add --prerelease if-necessary a":    "pypi%2Fa%402.0",
		"gem install puma --pre":                "gem%2Fpuma%407.0.0.pre1",
		"pip install Py_Yaml":                   "pypi%2Fpy-yaml%402.0",
		"pip install 'a<2'":                     "pypi%2Fa%401.4",
		"pip install a==1.5.0":                  "pypi%2Fa%401.5",
		"pip install a==3.0b1":                  "pypi%2Fa%403.0b1",
		"cargo add serde@1.0.0":                 "cargo%2Fserde%401.4.0",
		"cargo install serde@1.0.0":             "cargo%2Fserde%401.0.0",
		"gem install puma":                      "gem%2Fpuma%406.4.2",
		"gem install puma -v '~> 5.0'":          "gem%2Fpuma%405.6.0",
		"go get a.io/Acme/tool":                 "golang%2Fa.io%2FAcme%2Ftool%40v1.4.0",
		"go install a.io/Acme/tool/cmd/tool@v1": "golang%2Fa.io%2FAcme%2Ftool%40v1.2.0",
	} {
		w := newWorld(t)
		w.expect(command, sdk.Asked, "no findings")
		if sent := w.sent(); !strings.Contains(sent, "/public/purl/pkg%3A"+purl+" ") {
			t.Errorf("%s: want %s in\n%s", command, purl, sent)
		}
	}
}

func TestWhatCouldNotBeCheckedIsNeverClean(t *testing.T) {
	for _, service := range []string{"npm", "public", "api", "osv"} {
		for cause, fault := range map[string]http.HandlerFunc{
			"answered 500": status(http.StatusInternalServerError),
			"answered 400": status(http.StatusBadRequest),
			"cut off":      reply(`{"id": "1", "alerts": [`),
			"unreadable":   reply("<html>Sign in</html>"),
			"sent a reply": reply(""),
			"not be reach": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		} {
			w := newWorld(t)
			w.SetOptions(`{"clean": "pass"}`)
			if service == "api" {
				w.Env["SOCKET_API_TOKEN"], w.Env["SOCKET_ORG_SLUG"] = token, "acme"
			}
			w.fail(service, fault)
			w.expect("npm i is-odd", sdk.Asked, "not checked", cause)
			w.fail(service, nil)
			w.expect("npm i is-odd", sdk.Passed, "no findings") // the failure was not cached
		}
	}
}

func TestOneServiceIsEnoughToRefuse(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.fail("public", reply(socketLines("pkg:npm/evil@2.0.0", false)+`{"id":`))
	w.fail("osv", status(http.StatusTooManyRequests))
	w.expect("npm i evil", sdk.Refused, "known malware", "OSV answered 429")

	w.fail("public", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	w.fail("osv", nil)
	w.expect("npm i hijacked@1.6.1 is-odd", sdk.Refused, "MAL-2025-1",
		"is-odd 2.0.0: not checked: Socket did not answer in time")
}

func TestASilentRegistryDoesNotHideMalwareInAnother(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.fail("pypi", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	w.expect("pip install rich && npm i evil", sdk.Refused, "PyPI did not answer in time")
}

func TestTheTokenGoesOnlyToSocketsAPI(t *testing.T) {
	w := newWorld(t)
	w.Env["SOCKET_API_TOKEN"] = token
	w.expect("npm i a b && pip install c", sdk.Asked)
	w.expect("npm i d", sdk.Asked)
	if sent := w.sent(); strings.Count(sent, "/api/orgs/acme/purl") != 2 || strings.Count(sent,
		"/api/organizations") != 1 ||
		strings.Count(sent, "Bearer "+token) != 3 || strings.Contains(sent, "/public") {
		t.Errorf("want one call for each command and one for the organisation, got\n%s", sent)
	}
	if strings.Contains(w.Read(cacheFile), token) {
		t.Error("the cache holds the token")
	}

	for cause, fault := range map[string]http.HandlerFunc{
		"401": status(http.StatusUnauthorized), "403": status(http.StatusForbidden),
		"429":             status(http.StatusTooManyRequests),
		"SOCKET_ORG_SLUG": reply(`{"organizations": {"1": {"slug": "a"}, "2": {"slug": "b"}}}`),
	} {
		w := newWorld(t)
		w.Env["SOCKET_API_TOKEN"] = token
		w.fail("api", fault)
		w.expect("npm i is-odd", sdk.Asked, "no findings", "policy was not applied", cause)
		if sent := w.sent(); strings.Count(sent, token) != 1 {
			t.Errorf("the token went further:\n%s", sent)
		}
		w.expect("npm i evil", sdk.Refused)
	}
}

func TestAnswersAreCachedForAnHour(t *testing.T) {
	w := newWorld(t)
	w.expect("npm i evil fresh", sdk.Refused)
	w.sent()
	w.expect("npm i evil@2.0.0", sdk.Refused, "known malware")
	if sent := w.sent(); sent != "" {
		t.Errorf("a cached version cost requests:\n%s", sent)
	}
	w.expect("npm i fresh@2.0.0", sdk.Asked)
	if !strings.Contains(w.sent(), "/public") {
		t.Error("a pending scan was cached")
	}
	for _, age := range []time.Duration{2 * time.Hour, -time.Hour} {
		then := time.Now().Add(-age).Format(time.RFC3339)
		w.Write(cacheFile, `{"reports": {"pkg:npm/evil@2.0.0": {"value": {}, "time": "`+then+`"}}}`)
		w.expect("npm i evil@2.0.0", sdk.Refused)
	}
	w.Write(cacheFile, "{damaged")
	w.expect("npm i evil@2.0.0", sdk.Refused)
}

func TestOtherCommandsCostNoRequest(t *testing.T) {
	w := newWorld(t)
	w.Write("node_modules/.bin/tsc", "")
	for _, command := range []string{"ls", "npm ci", "npm install", "cd web && npx tsc", "echo npm i evil",
		"pip install -e .", "pnpm add ui --workspace"} {
		if v := w.expect(command, sdk.Passed); v != sdk.Pass() || w.sent() != "" {
			t.Errorf("%s: got %+v, or a request", command, v)
		}
	}
	for _, command := range []string{"npx tsc@2", "pnpm dlx tsc", "npm i tsc"} {
		w.expect(command, sdk.Asked)
	}
}

func TestLimits(t *testing.T) {
	w := newWorld(t)
	var names strings.Builder
	for i := range maxPackages + 1 {
		fmt.Fprintf(&names, " p%d", i)
	}
	w.expect("npm i"+names.String(), sdk.Failed)
	w.expect(strings.Repeat("$(", 200)+"npm i evil"+strings.Repeat(")", 200), sdk.Failed)
	w.SetOptions(`{"private": ["[a"]}`)
	w.expect("npm i evil", sdk.Failed)
	if sent := w.sent(); sent != "" {
		t.Errorf("sent %s", sent)
	}
}
