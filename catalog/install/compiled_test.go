package install

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/places"
)

// echoing stands for every executable, so that nothing is compiled.
const echoing = "#!/bin/sh\necho \"ran $1\"\n"

// offerGuards puts a bundle of included hooks in the catalog.
func (w *world) offerGuards(hooks ...string) {
	w.write("catalog/plugins/guards", files{
		".claude-plugin/plugin.json": `{"name": "guards", "version": "1.0.0", "description": "Guards."}`,
		"rba-meta.json":              `{"tags": ["test"], "hooks": ["` + strings.Join(hooks, `", "`) + `"]}`,
	})
	c, err := catalog.Open(filepath.Join(w.dir, "catalog"))
	must(w.t, err)
	w.cacheExecutable(c, "guards")
}

func (w *world) installGuards() {
	w.offerGuards("cwd-guard", "command-guard")
	w.run("install guards")
}

// cacheExecutable also has the world check, from then on, that every registered handler reaches its executable.
func (w *world) cacheExecutable(c *catalog.Catalog, name string) {
	entry, err := c.Find(name)
	must(w.t, err)
	folder, err := build.Assemble(background, entry)
	must(w.t, err)
	_, err = w.scope.Cache().Put(build.CachedName(folder.ID), []byte(echoing))
	must(w.t, err)
	w.fires = func(command, hooks string) {
		cmd := exec.Command("sh", "-c", command)
		cmd.Env = []string{"PATH=/usr/bin:/bin", "CLAUDE_PROJECT_DIR=" + w.scope.Site.Project,
			"RBA_CACHE_DIR=" + w.scope.Cache()[0]}
		if got, err := cmd.CombinedOutput(); err != nil || string(got) != "ran "+hooks+"\n" {
			w.t.Fatalf("%s gave %q (%v)", command, got, err)
		}
	}
}

// before lists the hooks of each handler that fires before a tool call.
func (w *world) before() (hooks []string) {
	w.t.Helper()
	w.registers(w.registered()...)
	settings, err := w.scope.readSettings()
	must(w.t, err)
	for _, l := range settings.handlers() {
		if l.Event == "PreToolUse" {
			hooks = append(hooks, catalog.HookOf(l.Handler))
		}
	}
	return hooks
}

func TestHooksComeAndGoInTheHandlerThatTheyShare(t *testing.T) {
	w := newWorld(t, Project)
	original := w.tree()
	w.offerGuards("secret-guard", "cwd-guard", "command-guard")
	w.cacheExecutable(catalog.Builtin(), "cwd-guard")
	w.run("install guards alpha")
	w.replace("settings.json", "]\n      }\n    ],",
		"]\n      }, {\"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}\n    ],")
	whole := w.tree()
	for _, step := range []struct {
		command string
		want    []string
	}{
		{"disable cwd-guard", []string{"alpha", "command-guard,secret-guard", ""}},
		{"update", []string{"alpha", "command-guard,secret-guard", ""}},
		{"disable secret-guard", []string{"alpha", "command-guard", ""}},
		{"enable guards", []string{"alpha", "command-guard,cwd-guard,secret-guard", ""}},
		{"add cwd-guard", []string{"alpha", "cwd-guard", "command-guard,secret-guard", ""}},
		{"uninstall cwd-guard", []string{"alpha", "command-guard,cwd-guard,secret-guard", ""}},
	} {
		if w.run(step.command); !slices.Equal(w.before(), step.want) {
			t.Fatalf("after %s the handlers run %q, want %q", step.command, w.before(), step.want)
		}
		narrow := slices.Contains(step.want, "command-guard")
		if narrow == strings.Contains(w.get("settings.json"), "mcp__") {
			t.Errorf("after %s the settings are\n%s", step.command, w.get("settings.json"))
		}
	}
	if got := w.before(); w.get(places.Lock) != strings.SplitN(whole["my project/.claude/"+places.Lock], " ", 2)[1] {
		t.Errorf("the lock did not come back with %q", got)
	}
	w.replace("settings.json", ", {\"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}", "")
	w.run("uninstall guards alpha")
	w.equals(original)
}

func TestAHookThatIsTakenOutOfASharedHandlerByHandIsNoticed(t *testing.T) {
	w := newWorld(t, Project)
	w.installGuards()
	w.replace("settings.json", "command-guard,cwd-guard", "cwd-guard")
	lock, err := w.scope.ReadLock()
	must(t, err)
	if drift := w.scope.Drift(lock); len(drift) == 0 {
		t.Error("there is no drift")
	}
	w.force = true
	if w.run("restore"); !slices.Equal(w.before(), []string{"command-guard,cwd-guard"}) {
		t.Errorf("the handlers run %q", w.before())
	}
}

// reformat rewrites every JSON file of the scope as a formatter with other settings would.
func (w *world) reformat(sortKeys bool) {
	for name := range w.tree() {
		if file, ok := strings.CutPrefix(name, "my project/.claude/"); ok && strings.HasSuffix(file, ".json") {
			data := []byte(w.get(file))
			if sortKeys {
				var value any
				must(w.t, json.Unmarshal(data, &value))
				data, _ = json.Marshal(value)
			}
			var text bytes.Buffer
			must(w.t, json.Indent(&text, data, "", "\t"))
			w.put(file, strings.ReplaceAll(text.String(), "\n", "\r\n"))
		}
	}
}

func TestReformattedJSONAndARecompressedArchiveAreNoEdit(t *testing.T) {
	w := newWorld(t, Project)
	w.installGuards()
	w.run("install kit")
	w.reformat(true)
	archive, err := catalog.Decompress([]byte(w.get("hooks/guards/" + catalog.ArchiveFile)))
	must(t, err)
	var again bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&again, gzip.BestSpeed)
	_, _ = writer.Write(archive)
	must(t, writer.Close())
	w.put("hooks/guards/"+catalog.ArchiveFile, again.String())

	w.registers(w.registered()...)
	for _, command := range []string{"restore", "update", "install guards kit"} {
		if plan, err := w.plan(command); err != nil || !plan.Empty() {
			t.Errorf("%s has work to do, or fails: %v", command, err)
		}
	}
	w.replace("hooks/guards/rba-meta.json", "test", "mine")
	w.refuses("update", "rba-meta.json")
	w.replace("hooks/guards/rba-meta.json", "mine", "test")
	w.put("hooks/guards/"+catalog.ArchiveFile,
		string(catalog.Compress(bytes.Replace(archive, []byte("Refuse"), []byte("Warn  "), 1))))
	w.refuses("update", catalog.ArchiveFile)
}

func TestAnUpdateShowsWhatChangesInTheArchive(t *testing.T) {
	w := newWorld(t, Project)
	w.installGuards()
	w.offerGuards("cwd-guard", "command-guard", "skill-log")
	plan, err := w.plan("update")
	must(t, err)
	var diff string
	for _, file := range plan.Report(false).Entries[0].Files {
		if strings.HasSuffix(file.Path, catalog.ArchiveFile) {
			diff = file.Diff
		}
	}
	if !strings.Contains(diff, "+++ b/hooks/guards/src/hooks/skill-log/hook.go") ||
		strings.Contains(diff, "b/hooks/guards/src/hooks/cwd-guard/") {
		t.Errorf("the diff is\n%.3000s", diff)
	}
}

func TestAnInstalledEntryCanBeReadAndInstalledFrom(t *testing.T) {
	w := newWorld(t, Project)
	w.installGuards()
	c, err := catalog.Open(w.scope.Path("hooks/guards"))
	must(t, err)
	hooks, err := c.Entries[0].Hooks()
	must(t, err)
	if len(hooks) != 2 || hooks[0].Meta.Options == nil || len(hooks[0].Handlers) == 0 ||
		catalog.HookOf(hooks[0].Handlers[0].Handler) != "cwd-guard" {
		t.Errorf("it reads back as %+v", hooks)
	}
	plan, err := (&Installer{Scope: newWorld(t, Project).scope}).Install(background, nil, Options{From: c.Dir})
	must(t, err)
	if len(plan.Register) == 0 {
		t.Error("it would be installed with no handlers")
	}
}

func TestTwoBranchesInstallsMerge(t *testing.T) {
	w := newWorld(t, Project)
	must(t, os.RemoveAll(filepath.Join(w.scope.Site.Project, ".git")))
	git := func(script string) {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = w.scope.Site.Project, claudetest.Environ(t, w.scope.Site.Home)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
	}
	w.installGuards()
	w.write("catalog", hookFiles("zeta", "PreToolUse", "Bash"))
	git("git init -qb main; git add -A; git commit -qm guards; git switch -qc one")
	w.run("install alpha")
	git("git add -A; git commit -qm alpha; git switch -qc two main")
	w.run("install zeta")
	git("git add -A; git commit -qm zeta; git merge -q one")
	if got := w.before(); !slices.Equal(got, []string{"alpha", "command-guard,cwd-guard", "zeta"}) {
		t.Errorf("the handlers run %q", got)
	}
}

func TestAnEntryKeepsAFileThatItsSkillNames(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog/plugins/guards", files{
		"skills/why/SKILL.md": "---\nname: why\ndescription: Explains.\n---\nRead ${CLAUDE_PLUGIN_ROOT}/README.md.\n",
	})
	w.installGuards()
	if w.get("hooks/guards/README.md") == "" || w.get("hooks/guards/hooks/cwd-guard/meta.json") != "" {
		t.Errorf("the project holds %q", sortedKeys(w.tree()))
	}
	if id := buildid.Parse([]byte(w.get("hooks/guards/build-id"))); !id.AllIncluded() {
		t.Errorf("rba would not serve %+v", id)
	}
}
