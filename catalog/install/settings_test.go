package install

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

func TestUninstallRestoresWhatWasEmpty(t *testing.T) {
	orders := [][]string{{"alpha", "gamma", "kit"}, {"kit", "gamma", "alpha"}, {"gamma", "alpha", "kit"}}
	for i, text := range []string{
		"", "\n", "\ufeff", "{}", "{}\n", "{ }", "{\n}", "{\r\n}\r\n", `{"hooks": {}}`, "{\n  \"hooks\": {\n  }\n}\n",
		`{"hooks": {"PreToolUse": []}}`, "{\"hooks\": {\"PreToolUse\": [ ], \"Stop\": [\n]}}", `{"hooks":{"SessionStart":[]}}`,
		`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": []}]}}`, `{"hooks": {"Stop": []}, "hooks": {}}`,
	} {
		order := orders[i%len(orders)]
		t.Run(fmt.Sprintf("%q %s", text, order), func(t *testing.T) {
			w := newWorld(t, Project)
			w.put("settings.json", text)
			before := w.tree()
			w.run("install alpha", "install kit gamma")
			for _, name := range order {
				w.run("uninstall " + name)
			}
			w.equals(before)
		})
	}
}

// jsonStyle draws JSON text the way that people and their editors write it.
type jsonStyle struct {
	t               *rapid.T
	newline, indent string
	colon           string
}

func drawStyle(t *rapid.T) jsonStyle {
	return jsonStyle{t: t,
		newline: rapid.SampledFrom([]string{"\n", "\r\n", "", " "}).Draw(t, "newline"),
		indent:  rapid.SampledFrom([]string{"  ", "\t", "    ", ""}).Draw(t, "indent"),
		colon:   rapid.SampledFrom([]string{": ", ":", " : "}).Draw(t, "colon"),
	}
}

// container returns some of the members, in any order, between brackets.
func (l jsonStyle) container(brackets string, depth int, members ...string) string {
	members = rapid.Permutation(members).Draw(l.t, "order")[:rapid.IntRange(0, len(members)).Draw(l.t, "count")]
	outer := l.newline + strings.Repeat(l.indent, depth)
	if len(members) == 0 {
		return brackets[:1] + rapid.SampledFrom([]string{"", " ", outer}).Draw(l.t, "space") + brackets[1:]
	}
	comma := rapid.SampledFrom([]string{",", " ,", ",  "}).Draw(l.t, "comma")
	return brackets[:1] + outer + l.indent + strings.Join(members, comma+outer+l.indent) + outer + brackets[1:]
}

func (l jsonStyle) settings() string {
	var events []string
	for _, event := range []string{"PreToolUse", "Stop", "SessionStart"} {
		group := func(command string) string {
			return `{"hooks"` + l.colon + l.container("[]", 3, `{"type": "command", "command": "`+command+`"}`) + `}`
		}
		events = append(events, `"`+event+`"`+l.colon+l.container("[]", 2, group("echo héllo 世界"), group(`true \u0026\u0026 echo \"<a>\/\"`)))
	}
	return rapid.SampledFrom([]string{"", "\ufeff", l.newline}).Draw(l.t, "start") +
		l.container("{}", 0, `"hooks"`+l.colon+l.container("{}", 1, events...), `"env"`+l.colon+`{"GRÜSSE": "👋"}`,
			`"cleanupPeriodDays"`+l.colon+`3.0e1`, `"permissions"`+l.colon+l.container("{}", 1, `"deny": ["Read(./.env)"]`)) +
		rapid.SampledFrom([]string{"", l.newline, "\n\n"}).Draw(l.t, "end")
}

// check runs a property from a fixed seed, in a new world each time. Set -rapid.seed to explore.
func check(t *testing.T, property func(*rapid.T, *world)) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		must(t, flag.Set("rapid.seed", "1"))
		must(t, flag.Set("rapid.checks", "25"))
	}
	dir := filepath.Join(t.TempDir(), "world")
	rapid.Check(t, func(t *rapid.T) {
		must(t, os.RemoveAll(dir))
		property(t, worldIn(t, dir, rapid.SampledFrom([]ScopeName{Project, Local, User}).Draw(t, "scope")).create())
	})
}

var testEntries = []string{"alpha", "gamma", "kit"}

func TestInstallThenUninstallIsTheIdentity(t *testing.T) {
	check(t, func(t *rapid.T, w *world) {
		if rapid.IntRange(0, 9).Draw(t, "has settings") > 0 {
			w.put(w.scope.settings, drawStyle(t).settings())
			must(t, os.Chmod(w.scope.SettingsPath(), rapid.SampledFrom([]os.FileMode{0o644, 0o600, 0o664}).Draw(t, "mode")))
		}
		before := w.tree()
		for _, name := range rapid.Permutation(testEntries).Draw(t, "installs") {
			w.run("install " + name)
		}
		w.registers("alpha/alpha", "gamma/gamma", "kit/beta")
		w.run(rapid.SliceOfN(rapid.SampledFrom([]string{"disable kit", "enable kit", "disable gamma", "enable alpha", "update", "restore"}), 0, 3).Draw(t, "between")...)
		for _, name := range rapid.Permutation(testEntries).Draw(t, "uninstalls") {
			w.run("uninstall " + name)
			w.registered()
		}
		if w.scope.Name == Local { // local settings stay ignored for as long as they exist
			before["my project/.git/info/exclude"] = w.tree()["my project/.git/info/exclude"]
		}
		w.equals(before)
	})
}

func TestEditsInBetweenSurvive(t *testing.T) {
	theirs := claude.Registration{Event: "PreToolUse", Matcher: "Read", Handler: claude.Handler{Type: claude.Command, Command: "echo mine"}}
	edits := map[string]func(*jsondoc.Doc) (*jsondoc.Doc, error){
		"a setting": func(d *jsondoc.Doc) (*jsondoc.Doc, error) { return d.Set(d.Root, "model", "opus") },
		"a group":   func(d *jsondoc.Doc) (*jsondoc.Doc, error) { return claude.Register(d, []claude.Registration{theirs}) },
		"a handler in the last group": func(d *jsondoc.Doc) (*jsondoc.Doc, error) {
			groups := d.Root.Find("/hooks/PreToolUse").Items()
			return d.Append(groups[len(groups)-1].Get("hooks"), "", theirs.Handler)
		},
	}
	// own returns the text of each setting and handler that is the user's.
	own := func(w *world) (texts []string) {
		s, err := w.scope.readSettings()
		must(w.t, err)
		for _, member := range s.doc.Root.Members() {
			if member.Key.Text != "hooks" {
				texts = append(texts, member.Key.Text+string(s.doc.Raw(member)))
			}
		}
		for _, l := range s.handlers() {
			if !strings.Contains(catalog.Direct(l.Handler).Command, "/run") {
				texts = append(texts, string(l.Event)+l.Matcher+string(s.doc.Raw(l.Node)))
			}
		}
		return texts
	}
	check(t, func(t *rapid.T, w *world) {
		if rapid.IntRange(0, 4).Draw(t, "has settings") > 0 {
			w.put(w.scope.settings, drawStyle(t).settings())
		}
		w.run("install gamma kit")
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(sortedKeys(edits)), 1, 3).Draw(t, "edits") {
			s, err := w.scope.readSettings()
			must(t, err)
			doc, err := edits[name](s.doc)
			must(t, err)
			w.put(w.scope.settings, string(doc.Data))
		}
		want := own(w)
		w.run("uninstall gamma", "uninstall kit")
		w.registers()
		if got := own(w); !slices.Equal(got, want) {
			t.Fatalf("the user has %q, want %q", got, want)
		}
	})
}

func TestLinkedSettingsStayALink(t *testing.T) {
	w := newWorld(t, Project)
	w.write("", files{"dotfiles/settings.json": "{}"})
	must(t, os.Chmod(filepath.Join(w.dir, "dotfiles/settings.json"), 0o600))
	must(t, os.Mkdir(w.scope.Dir, 0o755))
	must(t, os.Symlink("../../dotfiles/settings.json", w.scope.SettingsPath()))
	before := w.tree()
	w.run("install alpha")
	if got := w.tree(); !strings.HasPrefix(got["my project/.claude/settings.json"], "L") || !strings.HasPrefix(got["dotfiles/settings.json"], "-rw-------") {
		t.Errorf("the link or its mode is lost: %q", got)
	}
	w.registers("alpha/alpha")
	w.run("uninstall alpha")
	w.equals(before)

	must(t, os.Remove(filepath.Join(w.dir, "dotfiles/settings.json")))
	w.refuses("install alpha", "which does not exist")
}

func TestSettingsThatWouldNotLoadAreLeftAlone(t *testing.T) {
	for text, message := range map[string]string{
		"{\n  \"model\": \"opus\",\n}":  "settings.json:2:18: JSON allows no comma",
		"// mine\n{}":                   "settings.json:1:1: JSON allows no comments",
		"[]":                            "must hold an object",
		`{"hooks": []}`:                 "settings.json:1:11",
		`{"hooks": {"PreToolUse": {}}}`: "settings.json:1:26",
		"{\n<<<<<<< HEAD\n\"model\": \"opus\"\n=======\n>>>>>>> theirs\n}":      "in settings of your own: model",
		`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}`:         "ignores the whole settings file",
		`{"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}`: "ignores the whole settings file",
	} {
		t.Run(text, func(t *testing.T) {
			w := newWorld(t, Project)
			w.put("settings.json", text)
			w.refuses("install alpha", message)
		})
	}
}

// editingDisk saves the settings, as the client may, while a plan is being applied.
type editingDisk struct {
	hastyDisk
	w *world
}

func (d editingDisk) Write(path string, data []byte, mode os.FileMode) error {
	d.w.put("settings.json", `{"model": "opus"}`)
	return d.hastyDisk.Write(path, data, mode)
}

func TestASaveDuringApplyIsNotOverwritten(t *testing.T) {
	w := newWorld(t, Project)
	w.disk = editingDisk{w: w}
	if err := w.try("install alpha"); err == nil || !strings.Contains(err.Error(), "changed by another program") {
		t.Fatalf("got %v", err)
	}
	w.disk = hastyDisk{}
	w.run("install alpha")
	w.registers("alpha/alpha")
	w.run("uninstall alpha")
	if got := w.get("settings.json"); got != `{"model": "opus"}` {
		t.Errorf("the settings are %q", got)
	}
}
