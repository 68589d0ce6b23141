package catalog

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
)

const (
	stopEvents = `{"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}`
	wrapped    = `{"hooks": ` + stopEvents + `}`
)

func folder(t *testing.T, files map[string]string) string {
	dir := claudetest.Dir(t, "team")
	claudetest.WriteFiles(t, dir, files)
	return dir
}

func open(t *testing.T, dir string) *Catalog {
	t.Helper()
	c, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEveryFormOfEntryLoads(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"a bare hook":      {"hooks/x/hooks.json": stopEvents, "hooks/x/meta.json": "\ufeff{}"},
		"a wrapped hook":   {"hooks/x/hooks.json": wrapped, "hooks/x/meta.json": "{}"},
		"a bundle":         {"plugins/x/hooks/hooks.json": wrapped},
		"inline hooks":     {"plugins/y/.claude-plugin/plugin.json": `{"name": "x", "hooks": ` + stopEvents + `}`},
		"a named file":     {"plugins/x/.claude-plugin/plugin.json": `{"hooks": ["./more.json"]}`, "plugins/x/more.json": wrapped},
		"a lone plugin":    {".claude-plugin/plugin.json": `{"name": "x", "hooks": "./hooks/hooks.json"}`, "hooks/hooks.json": wrapped},
		"odd descriptions": {"plugins/x/.claude-plugin/plugin.json": `{"name": "x", "author": "me", "description": 7, "Name": 3}`, "plugins/x/hooks/hooks.json": wrapped},
		"a marketplace": {
			".claude-plugin/marketplace.json": `{"plugins": [{"name": "x", "source": "./tools/a"}, {"name": "far", "source": {"source": "npm"}}]}`,
			"tools/a/hooks/hooks.json":        wrapped,
		},
	} {
		c := open(t, folder(t, files))
		if entry, err := c.Find("x"); err != nil || len(c.Entries) != 1 || entry.Err != nil || len(entry.Handlers) != 1 {
			t.Errorf("%s: got %+v, %v", name, entry, err)
		}
	}
}

func TestABrokenEntrySaysWhyAndSparesTheRest(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"meta.json: the file is missing": {"hooks/x/hooks.json": stopEvents},
		"hooks.json:2:1: ":               {"hooks/x/hooks.json": "{\n,}", "hooks/x/meta.json": "{}"},
		`"tags" has the wrong type`:      {"hooks/x/hooks.json": stopEvents, "hooks/x/meta.json": `{"tags": "git"}`},
		`"version" must be text`:         {"plugins/x/.claude-plugin/plugin.json": `{"name": "x", "version": 1}`},
		"must be wrapped":                {"plugins/x/hooks/hooks.json": stopEvents},
		"cannot be an entry's name":      {"plugins/x/.claude-plugin/plugin.json": `{"name": "../../evil"}`},
		"has no file ../ok/hooks.json":   {"plugins/x/.claude-plugin/plugin.json": `{"hooks": "../ok/hooks.json"}`},
		"leads outside":                  {".claude-plugin/marketplace.json": `{"plugins": [{"name": "x", "source": "./../x"}]}`},
	} {
		files["hooks/ok/hooks.json"], files["hooks/ok/meta.json"] = stopEvents, "{}"
		c := open(t, folder(t, files))
		broken := slices.DeleteFunc(slices.Clone(c.Entries), func(e *Entry) bool { return e.Err == nil })
		if len(c.Entries) != 2 || len(broken) != 1 || !strings.Contains(broken[0].Err.Error(), want) {
			t.Errorf("want one entry to fail with %q, got %v", want, broken)
		}
	}
}

func TestFindExplainsItself(t *testing.T) {
	c := open(t, folder(t, map[string]string{"hooks/twice/meta.json": "{}", "plugins/twice/rba-meta.json": "{}"}))
	for name, want := range map[string]string{"twice": "are both named", "twcie": `did you mean "twice"?`} {
		if _, err := c.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestOnlyAFolderOfEntriesIsACatalog(t *testing.T) {
	app := folder(t, map[string]string{".git/HEAD": "", "hooks/useAuth/index.ts": "", "team/hooks/x/meta.json": "{}", "team/plugins/y/hooks/hooks.json": wrapped})
	if _, err := Open(app); !errors.Is(err, ErrNoCatalog) {
		t.Errorf("a folder of React hooks: got %v", err)
	}
	for from, want := range map[string]string{".": "", "hooks": "", "team/hooks/x": "team", "team/plugins/y/hooks": "team"} {
		if got, ok := Enclosing(filepath.Join(app, from)); ok != (want != "") || ok && got != filepath.Join(app, want) {
			t.Errorf("from %s: got %q, want %q", from, got, want)
		}
	}
}

func TestFilesFollowLinksOnlyInsideTheCatalog(t *testing.T) {
	for target, want := range map[string]string{
		"../../lib.sh":       "",
		"../../../secret":    "leads outside the catalog",
		"/etc/passwd":        "leads outside the catalog",
		"../x":               "too many levels",
		"../../no-such-file": "no such file",
	} {
		dir := folder(t, map[string]string{"hooks/x/meta.json": "{}", "lib.sh": "#!/bin/sh", "../secret": "key"})
		if err := os.Symlink(target, filepath.Join(dir, "hooks/x/link")); err != nil {
			t.Skip(err)
		}
		files, err := open(t, dir).Entries[0].Files(nil)
		if want == "" && (err != nil || string(files[0].Data) != "#!/bin/sh" || !files[0].Executable) {
			t.Errorf("%s: got %v, %v", target, files, err)
		}
		if want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}

func TestALaunchCanBeReadBack(t *testing.T) {
	for _, tt := range []struct {
		script claude.Handler
		simple bool
	}{
		{claude.Handler{}, true},
		{claude.Handler{Command: `python3 "a b.py"`}, true},
		{claude.Handler{Command: "jq -r '.a' |\n wc"}, false},
	} {
		tt.script.Type = claude.Command
		got, ok := ParseLaunch(Launch{Root: "/my app", Hook: "x", Script: tt.script}.Handler(tt.simple))
		if !ok || got.Root != "/my app" || got.Hook != "x" || !(claude.Registration{Handler: got.Script}).Equal(claude.Registration{Handler: tt.script}) {
			t.Errorf("%+v came back as %+v", tt.script, got)
		}
	}
	if got := HookOf(Launch{Hook: "x", Script: claude.Handler{Type: claude.HTTP}}.Handler(true)); got != "x" {
		t.Errorf("an HTTP handler's hook came back as %q", got)
	}
}
