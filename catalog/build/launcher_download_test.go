package build

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/claudetest"
)

func (m *machine) shell(script string) string {
	m.Helper()
	got := m.fire("set -e; "+script, "")
	if got.ExitCode != 0 {
		m.Fatalf("%s: %v", script, got)
	}
	return strings.TrimSpace(got.Stdout)
}

// publish commits an executable for a folder to a built catalog beside the project, and then moves that on.
func (m *machine) publish(f *Folder, executable string) buildid.Origin {
	claudetest.WriteFiles(m.T, filepath.Dir(m.project)+"/team", map[string]string{
		"plugins/x/" + ExecutablePath(f.ID, Host()): executable, "plugins/x/libexec/for-others": "large",
	})
	commit := m.shell(`cd ../team; git init -q; git config uploadpack.allowFilter true
		git add .; git commit -qm one; git rev-parse HEAD; git rm -rq plugins; git commit -qm two`)
	pins := []string{"plan9/mips=sha256:00", Host().String() + "=" + buildid.Pin([]byte(standInExecutable)),
		"z/z=sha256:00"}
	return buildid.Origin{URL: "../team", Commit: commit, Folder: "plugins/x", Pins: pins}
}

func TestTheLauncherFetchesOneFileAtTheLockedCommit(t *testing.T) {
	f := guardFolder(t)
	eachShell(t, func(m *machine) {
		origin := m.publish(f, standInExecutable)
		// The fetch must not need another platform's executable.
		m.shell(`cd ../team; rm .git/objects/$(git rev-parse HEAD~:plugins/x/libexec/for-others | sed 's|..|&/|')`)
		m.quickGo("")
		command := m.install("project", f, origin)[0]
		m.expect(command, "ran x\n", "GIT_DIR="+m.project+"/.git", "GIT_INDEX_FILE="+m.project+"/index")
		check(m.T, os.RemoveAll(m.project+"/../team"))
		if m.expect(command, "ran x\n"); m.runs("go", "") > 0 {
			m.Error("it compiled as well")
		}
	})
}

func TestAServerThatGivesOutNoCommitByNameServesToo(t *testing.T) {
	t.Parallel()
	m, f := newMachine(t), guardFolder(t)
	origin := m.publish(f, standInExecutable)
	m.shell("git config --global protocol.version 0; git -C ../team config uploadpack.allowFilter false")
	m.expect(m.install("project", f, origin)[0], "ran x\n")
}

func TestADownloadThatIsNotThePinnedFileNeverRuns(t *testing.T) {
	t.Parallel()
	f := guardFolder(t)
	for _, executable := range []string{"#!/bin/sh\necho altered\n", standInExecutable[:20], ""} {
		m := newMachine(t)
		command := m.install("project", f, m.publish(f, executable))[0]
		m.expectQuestion(m.fire(command, bashCall), "not the file that was installed")
		if kept := filesIn(m.cache() + "/executables"); len(kept) > 0 {
			t.Errorf("the cache holds %q", kept)
		}
		m.quickGo("")
		m.expect(command, "ran x\n")
	}
}

func TestWhatACatalogBuiltServesNoOtherInstall(t *testing.T) {
	t.Parallel()
	m, f := newMachine(t), guardFolder(t)
	m.expect(m.install("project", f, m.publish(f, standInExecutable))[0], "ran x\n")
	m.expectQuestion(m.fire(m.install("user", f, buildid.Origin{})[0], bashCall))
}

func TestGitIsNeverLeftToPrompt(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="team"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	f := guardFolder(t)
	for _, url := range []string{server.URL + "/team.git", "git@example.invalid:team.git"} {
		m := newMachine(t)
		m.program("askpass", "")
		// This stands in for ssh, which asks on the terminal unless it is told to ask a program.
		m.program("ssh", `[ "$SSH_ASKPASS_REQUIRE" = force ] && exec "$SSH_ASKPASS"; askpass; exit 255`)
		m.shell("git config --global core.askPass askpass")
		origin := m.publish(f, standInExecutable)
		origin.URL = url
		got := m.fire(m.install("project", f, origin)[0], bashCall, "GIT_ASKPASS=askpass", "SSH_ASKPASS=askpass")
		if m.expectQuestion(got, "git could not fetch it", "no prompt"); m.runs("askpass", "") > 0 {
			t.Errorf("%s: the user was asked", url)
		}
	}
}

func TestAFetchThatStallsIsStoppedAndThenRests(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		<-r.Context().Done()
	}))
	defer server.Close() // this waits for ever if git outlives the launcher
	m, f := newMachine(t), guardFolder(t)
	origin := m.publish(f, standInExecutable)
	origin.URL = server.URL + "/team.git"
	command := m.install("project", f, origin)[0]
	m.expectQuestion(m.fire(command, bashCall), "download stalled")
	m.expectQuestion(m.fire(command, bashCall), "download stalled")
	m.quickGo("")
	if m.expect(command, "ran x\n"); requests.Load() != 1 {
		t.Errorf("the server got %d requests", requests.Load())
	}
}
