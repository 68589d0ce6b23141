package socketcheck

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// A world is a project and loopback stand-ins for every service. A package's name decides what
// they say of it: see alertsFor and osv.
type world struct {
	*hooktest.Project
	t *testing.T

	mu       sync.Mutex
	requests []string                    // each as "path authorization body"
	faults   map[string]http.HandlerFunc // by the path's first part
}

func newWorld(t *testing.T) *world {
	w := &world{Project: hooktest.New(t, "socket-check", Hook), t: t, faults: map[string]http.HandlerFunc{}}
	w.Env["PIP_CONFIG_FILE"] = os.DevNull // keeps this machine's /etc/pip.conf out
	mux := http.NewServeMux()
	for pattern, reply := range map[string]string{
		"GET /npm/{name}": `{"dist-tags": {"latest": "2.0.0", "next": "3.0.0-rc.1"},
			"versions": {"1.0.0": {}, "1.4.0": {}, "1.5.0": {"deprecated": "no"}, "2.0.0": {}, "2.1.0": {}, "3.0.0-rc.1": {}}}`,
		"GET /pypi/pypi/{name}/json": `{"info": {"version": "2.0"}}`,
		"GET /pypi/simple/{name}/": `{"versions": ["1.0", "1.4", "1.5", "2.0", "3.0rc1"],
			"files": [{"filename": "p-1.4.tar.gz", "yanked": false},
				{"filename": "p-1.5-py3-none-any.whl", "yanked": "broken"}]}`,
		"GET /crates/{a}/{b}/{name}": `{"vers": "1.0.0"}` + "\n" + `{"vers": "1.4.0"}` + "\n" +
			`{"vers": "1.5.0", "yanked": true}` + "\n" + `{"vers": "2.0.0"}`,
		"GET /gems/api/v1/versions/{name}":   `[{"number": "7.0.0.pre1"}, {"number": "6.4.2"}, {"number": "5.6.0"}]`,
		"GET /go/a.io/!acme/tool/@latest":    `{"Version": "v1.4.0"}`,
		"GET /go/a.io/!acme/tool/@v/v1.info": `{"Version": "v1.2.0"}`,
		"GET /go/b.io/{name}/@latest":        `{"Version": "v2.0.0"}`,
		"GET /go/b.io/{name}/@v/v1.0.0.info": `{"Version": "v1.0.0"}`,
		"GET /api/organizations":             `{"organizations": {"1": {"slug": "acme"}}}`,
	} {
		mux.HandleFunc(pattern, func(out http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, "unpublished") {
				out.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprint(out, reply)
		})
	}
	mux.HandleFunc("GET /public/purl/{purl}", func(out http.ResponseWriter, r *http.Request) {
		fmt.Fprint(out, socketLines(r.PathValue("purl"), false))
	})
	mux.HandleFunc("POST /api/orgs/acme/purl", func(out http.ResponseWriter, r *http.Request) {
		var body struct{ Components []struct{ Purl string } }
		if json.NewDecoder(r.Body).Decode(&body) != nil || r.URL.Query().Get("alerts") != "true" {
			out.WriteHeader(http.StatusBadRequest)
		}
		for _, component := range body.Components {
			fmt.Fprint(out, socketLines(component.Purl, true))
		}
	})
	mux.HandleFunc("POST /osv/v1/query", osv)

	server := httptest.NewServer(w.recording(mux))
	t.Cleanup(server.Close)
	for variable, path := range map[string]string{
		"RBA_NPM_URL": "/npm", "RBA_PYPI_URL": "/pypi", "RBA_CRATES_URL": "/crates", "RBA_RUBYGEMS_URL": "/gems",
		"RBA_GOPROXY_URL": "/go",
		"RBA_OSV_URL":     "/osv", "RBA_SOCKET_PUBLIC_URL": "/public/", "SOCKET_API_BASE_URL": "/api",
	} {
		w.Env[variable] = server.URL + path
	}
	return w
}

func (w *world) recording(next http.Handler) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		w.mu.Lock()
		w.requests = append(w.requests, fmt.Sprint(r.RequestURI, " ", r.Header.Get("Authorization"), " ", string(body)))
		fault := w.faults[strings.Split(r.URL.Path, "/")[1]]
		w.mu.Unlock()
		if fault != nil {
			fault(out, r)
		} else {
			next.ServeHTTP(out, r)
		}
	}
}

func (w *world) fail(service string, fault http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults[service] = fault
}

// sent returns the requests since it was last called, one a line.
func (w *world) sent() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	all := strings.Join(w.requests, "\n")
	w.requests = nil
	return all
}

// expect checks a command's decision, and that both the user and Claude are given each text.
func (w *world) expect(command string, want sdk.Decision, texts ...string) sdk.Verdict {
	w.t.Helper()
	v := w.Run(hooktest.Bash(command))
	toUser, toClaude := v.Warning, v.Context
	if v.Decision == sdk.Asked {
		toUser = v.Reason
	} else if v.Decision != sdk.Passed {
		toClaude = v.Reason
	}
	if v.Decision != want {
		w.t.Errorf("%s: want %v, got %+v", command, want, v)
	}
	for _, text := range texts {
		if !strings.Contains(toUser, text) || !strings.Contains(toClaude, text) {
			w.t.Errorf("%s: want %q for the user and for Claude, got %+v", command, text, v)
		}
	}
	return v
}

var alertsFor = map[string]string{
	"evil":      `{"type": "malware", "props": {"note": "Steals\n\u001b[31mtokens"}}`,
	"suspect":   `{"type": "gptMalware", "action": "ignore"}`,
	"expres":    `{"type": "didYouMean", "props": {"alternatePackage": "express"}}`,
	"forbidden": `{"type": "copyleftLicense", "action": "error"}`,
	"old":       `{"type": "deprecated"}, {"type": "networkAccess", "props": {"note": 1}}`,
	"fresh":     `{"type": "pendingScan"}`,
	"missing":   `{"type": "notFound"}`,
}

// badReleases are the malicious ones of otherwise clean packages: the latest of "turned", and the
// pre-release of "preview".
var badReleases = []string{
	"turned@2.0.0", "turned@v2.0.0", "turned@2.0", "turned@6.4.2", "preview@3.0rc1", "preview@3.0.0-rc.1",
	"preview@7.0.0.pre1",
}

// socketLines answers with two artifacts, as for a release with two wheels. Only the second has alerts.
func socketLines(purl string, withToken bool) string {
	release := purl[strings.LastIndexByte(purl, '/')+1:]
	name, _, _ := strings.Cut(release, "@")
	switch {
	case slices.Contains(badReleases, release):
		name = "evil"
	case name == "unknown" && withToken:
		return fmt.Sprintf(`{"_type": "purlError", "value": {"error": "not found", "inputPurl": %q}}`+"\n", purl)
	case name == "unknown":
		return `{"id": "synthetic:notFound:1", "alerts": []}` + "\n"
	case name == "omitted":
		return `{"_type": "summary", "value": {}}` + "\n"
	}
	const line = `{"id": "1", "inputPurl": %q, "score": {"overall": 0.83}, "alerts": [%s]}` + "\n"
	return fmt.Sprintf(line+line, purl, "", purl, alertsFor[name])
}

func osv(out http.ResponseWriter, r *http.Request) {
	var query struct {
		Package   struct{ Name string }
		Version   string
		PageToken string `json:"page_token"`
	}
	switch err := json.NewDecoder(r.Body).Decode(&query); {
	case err != nil || query.Version == "":
		out.WriteHeader(http.StatusBadRequest)
	case query.Package.Name == "hijacked" && query.Version == "1.6.1" && query.PageToken == "":
		fmt.Fprint(out, `{"next_page_token": "2"}`)
	case query.PageToken == "2":
		fmt.Fprint(out, `{"vulns": [{"id": "MAL-2025-1"}]}`)
	case query.Package.Name == "leaky":
		fmt.Fprint(out, `{"vulns": [{"id": "GHSA-1", "summary": "Path traversal",
			"database_specific": {"severity": "HIGH"}}]}`)
	default:
		fmt.Fprint(out, `{}`)
	}
}

func status(code int) http.HandlerFunc {
	return func(out http.ResponseWriter, _ *http.Request) { out.WriteHeader(code) }
}

func reply(text string) http.HandlerFunc {
	return func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, text) }
}
