package install

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
)

func TestAPasswordReachesTheServerAndNothingElse(t *testing.T) {
	w := newWorld(t, Project)
	t.Setenv("HOME", w.scope.Site.Home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TERMINAL_PROMPT", "0")
	t.Setenv("no_proxy", "*")
	repository := filepath.Join(w.dir, "catalog")
	for _, command := range []string{"init -q", "add -A", "-c user.name=dev -c user.email=dev@example.com commit -qm Start", "update-server-info"} {
		_, err := git.Run(background, repository, nil, strings.Fields(command)...)
		must(t, err)
	}
	password := strings.Repeat("pw", 6)
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			rw.Header().Set("WWW-Authenticate", "Basic")
			http.Error(rw, "wrong password "+given, http.StatusUnauthorized)
			return
		}
		http.FileServerFS(os.DirFS(repository)).ServeHTTP(rw, r)
	}))
	defer server.Close()
	in := &Installer{Scope: w.scope}
	defer in.Close()
	from := func(password string) Options {
		return Options{From: strings.Replace(server.URL, "//", "//dev:"+password+"@", 1) + "/.git"}
	}

	if _, err := in.Install(background, []string{"alpha"}, from(password+"x")); err == nil || strings.Contains(err.Error(), password) {
		t.Errorf("a wrong password gives %v", err)
	}
	plan, err := in.Install(background, []string{"alpha"}, from(password))
	must(t, err)
	must(t, plan.Apply(background))
	if lock := w.get(places.Lock); strings.Contains(lock, password) || !strings.Contains(lock, server.URL+"/.git") || !strings.Contains(lock, `"commit"`) {
		t.Errorf("the lock reads\n%s", lock)
	}
}
