package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/places"
)

// restoreRelease makes the world one in which rba 0.1.0 has installed, and whose launcher has compiled.
func (w *world) restoreRelease() {
	archive, err := os.ReadFile("../../testdata/released/0.1.0.tar.gz")
	must(w.t, err)
	stored, err := catalog.Unpack(archive)
	must(w.t, err)
	for i, file := range stored {
		stored[i].Executable = strings.HasSuffix(file.Path, "/run") || strings.HasSuffix(file.Path, "/greet.sh")
	}
	must(w.t, build.WriteFiles(w.dir, stored...))
	w.putCompiled("my project/.claude/hooks/guardrails")
	w.cacheExecutable(catalog.Builtin(), "guardrails")
}

// putCompiled leaves an executable where launcher 1 keeps it.
func (w *world) putCompiled(folder string) {
	id, err := os.ReadFile(filepath.Join(w.dir, folder, catalog.BuildIDFile))
	must(w.t, err)
	name := build.ExecutablePath(buildid.Parse(id), build.Host())
	must(w.t, build.WriteFiles(filepath.Join(w.dir, folder),
		catalog.File{Path: name, Data: []byte(echoing), Executable: true}))
}

func (w *world) isBackToItsOriginal() {
	w.t.Helper()
	original, err := os.ReadFile(filepath.Join(w.dir, "original.json"))
	must(w.t, err)
	left, err := os.ReadDir(w.scope.Dir)
	must(w.t, err)
	if w.get("settings.json") != string(original) || len(left) != 2 || w.get("rba.json") == "" {
		w.t.Fatalf("%v are left, with the settings\n%s", left, w.get("settings.json"))
	}
}

func releasedWorld(t *testing.T) *world {
	w := newWorld(t, Project)
	w.restoreRelease()
	return w
}

var unmerged = []string{"", "command-guard", "secret-guard", "secret-guard"}

func TestWhatTheFirstReleaseInstalledIsLeftAsItIs(t *testing.T) {
	w := releasedWorld(t)
	before := w.tree()
	w.run("restore", "disable cwd-guard", "enable command-guard")
	if !slices.Equal(slices.Sorted(slices.Values(w.before())), unmerged) {
		t.Errorf("the handlers run %q", w.before())
	}
	w.equals(before)
	w.run("uninstall guardrails greeter")
	w.isBackToItsOriginal()
}

// The executable of launcher 1 takes one hook at a time, whatever the lock's format has become.
func TestItsHooksShareNoHandlerUntilTheyAreUpdated(t *testing.T) {
	w := releasedWorld(t)
	w.run("install alpha", "enable cwd-guard", "disable secret-guard")
	got := slices.Sorted(slices.Values(w.before()))
	if !slices.Equal(got, []string{"", "alpha", "command-guard", "cwd-guard"}) {
		t.Errorf("the handlers run %q", got)
	}
	w.run("uninstall guardrails alpha greeter")
	w.isBackToItsOriginal()
}

func TestAnUpdateMovesItToTheNewLayout(t *testing.T) {
	w := releasedWorld(t)
	options := w.get("rba.json")
	w.run("update")
	lock, err := w.scope.ReadLock()
	must(t, err)
	if !slices.Equal(w.before(), []string{"", "command-guard,secret-guard"}) || !lock.IsDisabled("cwd-guard") ||
		w.get("rba.json") != options {
		t.Errorf("the handlers run %q, and %q are disabled", w.before(), lock.Disabled)
	}
	for name := range w.tree() {
		if strings.Contains(name, "guardrails/src") || strings.Contains(name, "guardrails/libexec") ||
			strings.Contains(name, "guardrails/hooks") {
			t.Errorf("%s is still there", name)
		}
	}
	w.run("uninstall guardrails greeter")
	w.isBackToItsOriginal()
}

func TestReformattingWhatItGeneratedIsNoEdit(t *testing.T) {
	w := releasedWorld(t)
	for _, name := range []string{"hooks/guardrails/hooks/hooks.json", "hooks/greeter/rba-meta.json", places.Lock} {
		w.put(name, strings.ReplaceAll(w.get(name), "  ", "\t"))
	}
	w.run("update")
}

func TestAFormattersWorkOnItsDescriptionsIsNoEdit(t *testing.T) {
	const meta, readme = "hooks/guardrails/hooks/cwd-guard/meta.json", "hooks/guardrails/README.md"
	for _, isOriginalCommitted := range []bool{true, false} {
		w := releasedWorld(t)
		w.runGit("init", "--quiet")
		if isOriginalCommitted {
			w.save()
		}
		w.replace(meta, `{"type"`, `{ "type"`)
		w.replace(readme, "\n- ", "\n\n* ")
		w.save()
		if drift := w.scope.Drift(w.lock()); len(drift) > 0 {
			t.Errorf("the scope differs from its lock: %+v", drift)
		}
		for _, file := range []string{meta, readme} {
			formatted := w.get(file)
			w.replace(file, "project", "mine")
			w.refuses("update", filepath.Base(file))
			w.put(file, formatted)
		}
		w.run("update")
	}
}

// git leaves an ignored file behind when it takes the rest of a folder away, or replaces it.
func TestAnExecutableThatItLeftBehindIsClearedAway(t *testing.T) {
	w := newWorld(t, Project)
	leave := func() {
		w.put("hooks/guards/libexec/7ff3ba6c02d0d8f8-linux-amd64", "old")
		w.put("hooks/guards/libexec/told-cwd-guard-1/x", "")
	}
	leave()
	w.installGuards()
	want := w.tree()
	if _, left := want["my project/.claude/hooks/guards/libexec"]; left {
		t.Error("installing left it")
	}
	leave()
	w.run("restore")
	w.equals(want)

	w.run("uninstall guards")
	w.put("hooks/guards/libexec/mine", "")
	w.refuses("install guards", "is not its own")
}

func TestACatalogThatItBuiltStillInstalls(t *testing.T) {
	w := releasedWorld(t)
	w.putCompiled("dist/plugins/pair")
	in := &Installer{Scope: w.scope}
	plan, err := in.Install(background, []string{"pair"}, Options{From: filepath.Join(w.dir, "dist")})
	must(t, err)
	must(t, plan.Apply(background))
	got := w.before()
	if !slices.Contains(got, "one") || !slices.Contains(got, "two") ||
		!strings.Contains(strings.Join(plan.Warnings, ""), "build its catalog again") {
		t.Errorf("the handlers run %q, with the warnings %q", got, plan.Warnings)
	}
	want := w.tree()
	must(t, os.RemoveAll(w.scope.Path("hooks/pair")))
	w.run("restore")
	w.equals(want)
}
