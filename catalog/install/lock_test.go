package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/places"
)

// Users have stored locks like these. Never change one: add a file for a new format.
func TestEveryFormatOpensWhole(t *testing.T) {
	for stored, rewritten := range map[string]string{"format-1.json": "format-1-as-2.json",
		"format-2.json": "format-2.json"} {
		data, err := os.ReadFile(filepath.Join("testdata", stored))
		must(t, err)
		want, err := os.ReadFile(filepath.Join("testdata", rewritten))
		must(t, err)
		lock, err := newWorld(t, Project).scope.parseLock(data)
		must(t, err)
		if written, err := lock.text(); err != nil || string(written) != string(want) {
			t.Errorf("%s is written back as\n%s%v", stored, written, err)
		}
	}
}

func TestABadLockIsRefused(t *testing.T) {
	const file = `"hooks/alpha/run"`
	for _, c := range []struct{ old, replacement, message string }{
		{`"format": 2`, `"format": 3, "novel": []`, "upgrade rba"},
		{`"format": 2`, `"format": 0`, "no format 0"},
		{`"format": 2`, `"format": "1"`, `no "format" number`},
		{`"format": 2`, `"format": 2, "note": ""`, `unknown field "note"`},
		{`"entries": {`, "\"entries\": {\n<<<<<<< HEAD", "marker"},
		{`"launcher": 2`, `"launcher": 3`, "does not know"},
		{`"entries": {`, `"entries": {"other": null,`, "is null"},
		{`"alpha": {`, `"../alpha": {`, "cannot be the name"},
		{file, `"../README.md"`, "outside its folders"},
		{file, `"hooks/alpha/../../settings.json"`, "outside its folders"},
		{file, `"/etc/profile"`, "outside its folders"},
		{file, `"settings.json"`, "outside its folders"},
		{file, `"hooks/other/run"`, "outside its folders"},
		{file, `"hooks/alpha"`, "outside its folders"},
		{file, `"skills/..\\..\\x"`, "outside its folders"},
		{file, `"skills/x/.git/config"`, "outside its folders"},
		{`/run\" alpha`, `/walk\" alpha`, "that rba did not write"},
		{`"type": "folder"`, `"type": "git", "url": "--upload-pack=x"`, "cannot start with a dash"},
		{`"type": "folder"`, `"type": "git", "ref": "--force"`, "not the name of a branch"},
		{`"type": "folder"`, `"type": "git", "commit": "--all"`, "not a commit"},
		{`"type": "folder"`, `"type": "ftp"`, "not a type of source"},
		{`"noSettings": true`, `"emptyValues": {"": "{\"model\": \"x\"}"}`, "not an empty one"},
		{`"noSettings": true`, `"blankSettings": "{\"model\": \"x\"}"`, "more than space"},
	} {
		t.Run(c.replacement, func(t *testing.T) {
			w := newWorld(t, Project)
			w.run("install alpha")
			w.replace(places.Lock, c.old, c.replacement)
			w.force = true
			for _, command := range []string{"uninstall alpha", "install gamma", "restore", "update", "disable alpha"} {
				w.refuses(command, c.message)
			}
		})
	}
}

func FuzzParseLock(f *testing.F) {
	for _, name := range []string{"testdata/format-1.json", "testdata/format-2.json"} {
		data, err := os.ReadFile(name)
		must(f, err)
		f.Add(data)
	}
	scope := worldIn(f, f.TempDir(), Project).scope
	f.Fuzz(func(t *testing.T, data []byte) {
		lock, err := scope.parseLock(data)
		if err != nil {
			return
		}
		scope.Drift(lock)
		for _, record := range lock.Entries {
			for file := range record.allFiles() {
				if folder := filepath.Dir(scope.Path(file)); !strings.HasPrefix(folder, scope.Dir+string(filepath.Separator)) {
					t.Errorf("the lock may claim %q", file)
				}
			}
		}
	})
}

func TestLinksLeadNoChangeElsewhere(t *testing.T) {
	for _, link := range []string{".", "hooks", "hooks/kit", "hooks/kit/hooks", "hooks/kit/run", "hooks/kit/libexec", "skills", "skills/review", places.Lock} {
		t.Run(link, func(t *testing.T) {
			w := newWorld(t, Project)
			w.run("install kit")
			w.put("hooks/kit/libexec/precious", "")
			elsewhere := filepath.Join(w.dir, "elsewhere")
			must(t, os.Rename(w.scope.Path(link), elsewhere))
			must(t, os.Symlink(elsewhere, w.scope.Path(link)))
			reviseCatalog(w)
			w.force = true
			for _, command := range []string{"uninstall kit", "update", "install kit"} {
				w.refuses(command, "symbolic link")
			}
		})
	}
}

func TestAProjectsHandlersReachNoOtherSettings(t *testing.T) {
	for target, scope := range map[string]ScopeName{"home/.claude/settings.json": Local, "other/.claude/settings.json": Project} {
		w := newWorld(t, scope)
		w.write("", files{target: "{}"})
		must(t, os.MkdirAll(w.scope.Dir, 0o755))
		must(t, os.Symlink(filepath.Join(w.dir, target), w.scope.SettingsPath()))
		w.refuses("install alpha", "would run outside this project")
	}
}

func TestASharedSkillsFolderMayBeALink(t *testing.T) {
	for scope, target := range map[ScopeName]string{Project: "my project/.agents/skills", User: "dotfiles/skills"} {
		w := newWorld(t, scope)
		must(t, os.MkdirAll(filepath.Join(w.dir, target), 0o755))
		must(t, os.Mkdir(w.scope.Dir, 0o755))
		must(t, os.Symlink(filepath.Join(w.dir, target), w.scope.Path("skills")))
		before := w.tree()
		if w.run("install kit"); w.tree()[target+"/review/SKILL.md"] == "" {
			t.Errorf("the skill is not in %s", target)
		}
		w.run("uninstall kit")
		w.equals(before)
	}
}

func TestACatalogCannotReachOutsideItself(t *testing.T) {
	w := newWorld(t, Project)
	must(t, os.Symlink("../../../home/.profile", filepath.Join(w.dir, "catalog/hooks/alpha/loot")))
	w.refuses("install alpha", "outside the catalog")
	w.write("catalog", files{
		"plugins/kit/.claude-plugin/plugin.json": `{"name": "../kit"}`,
		".claude-plugin/marketplace.json":        `{"name": "m", "owner": {"name": "m"}, "plugins": [{"name": "far", "source": "../home"}]}`,
		"hooks/gamma/back\\slash":                "",
	})
	w.refuses("install ../kit", "name")
	w.refuses("install far", "leads outside")
	w.refuses("install gamma", "cannot be installed on every system")
}
