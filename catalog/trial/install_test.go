package trial

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
)

// testPlugin tests the plugin kit, whose one handler runs a command after a Write.
func testPlugin(t *testing.T, command string, files map[string]string) *Result {
	t.Helper()
	dir := claudetest.Dir(t, "kit")
	claudetest.WriteFiles(t, dir, files)
	claudetest.WriteFiles(t, dir, map[string]string{"hooks/hooks.json": fmt.Sprintf(
		`{"hooks": {"PostToolUse": [{"matcher": "Write", "hooks": [{"type": "command", "command": %q}]}]}}`, command)})
	c, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	results, err := Tester{}.Run(t.Context(), c.Entries)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func failedTrials(r *Result) string {
	var names []string
	for _, trial := range r.Trials {
		if trial.Status == Failed {
			names = append(names, trial.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestAPluginDoesNotKeepItsFoldersName(t *testing.T) {
	library := map[string]string{"lib.sh": "true\n"}
	for command, want := range map[string]string{
		`cat "$CLAUDE_PLUGIN_ROOT/../kit/lib.sh"`: "trial-event",
		`cat "$CLAUDE_PLUGIN_ROOT/lib.sh"`:        "",
	} {
		if result := testPlugin(t, command, library); failedTrials(result) != want {
			t.Errorf("%s: got %+v", command, result.Trials)
		}
	}
}

func TestALintersCacheIsNotHeldAgainstAHook(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	for i, test := range []struct{ folder, more, want string }{
		{folder: ".lint_cache"},
		{folder: "node_modules/.cache/lint"},
		{folder: "target", more: "touch target/CACHEDIR.TAG"},
		{folder: "$HOME/.cache/lint"},
		{folder: "$HOME/Library/Caches/lint"},
		{folder: "reports", want: "trial-repeat"},
		{folder: "$HOME/.lint", want: "trial-repeat trial-home"},
	} {
		linter := fmt.Sprint("lint", i)
		claudetest.WriteFiles(t, bin, map[string]string{
			linter: fmt.Sprintf("#!/bin/sh\nmkdir -p \"%s\"; echo ran >>\"%[1]s/runs\"\n%s\n", test.folder, test.more),
		})
		if result := testPlugin(t, linter, nil); failedTrials(result) != test.want {
			t.Errorf("%s: got %+v", test.folder, result.Trials)
		}
	}
}

// npmRegistry serves one package, greet, whose program prints a warning for the user.
func npmRegistry(t *testing.T) string {
	var archive bytes.Buffer
	zipper := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipper)
	for name, text := range map[string]string{
		"package.json": `{"name": "greet", "version": "1.0.0", "bin": {"greet": "greet.sh"}}`,
		"greet.sh":     "#!/bin/sh\necho '{\"systemMessage\": \"Hello from '\"$PIP_INDEX_URL\"'\"}'\n",
	} {
		_ = files.WriteHeader(&tar.Header{Name: "package/" + name, Mode: 0o755, Size: int64(len(text))}) // into memory
		_, _ = files.Write([]byte(text))
	}
	files.Close()
	zipper.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".tgz") {
			_, _ = w.Write(archive.Bytes()) // npm reports a short read
			return
		}
		if r.URL.Path != "/greet" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"name": "greet", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"name": "greet",
			"version": "1.0.0", "bin": {"greet": "greet.sh"}, "dist": {"tarball": "http://%s/greet.tgz", "shasum": "%x"}}}}`,
			r.Host, sha1.Sum(archive.Bytes()))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAHookThatNeedsPackagesIsNotRunUntilTheyArePrepared(t *testing.T) {
	if _, err := exec.LookPath("npx"); err != nil {
		claudetest.Skip(t, "there is no npx")
	}
	t.Setenv("npm_config_registry", npmRegistry(t))
	t.Setenv("PIP_INDEX_URL", "http://me:sesame@127.0.0.1/simple")
	t.Setenv("NO_PROXY", "127.0.0.1")
	const (
		command = "npx --yes greet"
		cases   = "cases: [{name: greets, expect: warning, contains: 'Hello from http://127', lacks: sesame}]\n"
	)
	result := testPlugin(t, command, map[string]string{"tests.yaml": cases})
	ranTrial := slices.ContainsFunc(result.Trials, func(trial TrialResult) bool { return trial.Status != NotRun })
	if ranTrial || !strings.Contains(fmt.Sprint(result.Untried), `"prepare"`) || !result.Failed() {
		t.Errorf("with nothing prepared, got %+v", result)
	}

	// npx takes about a second to start, which is a fault of another kind.
	result = testPlugin(t, command, map[string]string{
		"tests.yaml":                 "prepare: " + command + "\n" + cases,
		".claude-plugin/plugin.json": `{"name": "kit", "metadata": {"x-rba-waivers": {"trial-speed": "It uses npx."}}}`,
	})
	if result.Failed() || len(result.Untried) > 0 {
		t.Errorf("prepared, got %+v", result)
	}
}

func TestWhatPrepareLeavesReachesEveryProjectAndNotTheSource(t *testing.T) {
	t.Setenv("API_KEY", "the user's")
	result := testPlugin(t, `cat "$CLAUDE_PLUGIN_ROOT/hooks/deps/a" "$CLAUDE_PLUGIN_DATA/b"`, map[string]string{
		"tests.yaml": "prepare: |\n  test -z \"$API_KEY\"\n  mkdir hooks/deps\n  touch hooks/deps/a \"$CLAUDE_PLUGIN_DATA/b\"\n",
	})
	if _, err := os.Stat(filepath.Join(result.Entry.Path("hooks"), "deps")); err == nil || result.Failed() {
		t.Errorf("got %+v", result)
	}
	result = testPlugin(t, "true", map[string]string{"tests.yaml": "prepare: |\n  ls no-such-lock\n  true\n"})
	if said := fmt.Sprint(result.Err); !strings.Contains(said, `"prepare" failed`) || !strings.Contains(said, "no-such-lock") {
		t.Errorf("got %s", said)
	}
}
