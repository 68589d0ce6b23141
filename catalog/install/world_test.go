package install

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/cache"
)

// tester is what the helpers need of a testing.T or a rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

type files = map[string]string

var background = context.Background()

// hookFiles returns a script hook of a catalog.
func hookFiles(name, event, matcher string) files {
	if matcher != "" {
		matcher = `"matcher": "` + matcher + `", `
	}
	return files{
		"hooks/" + name + "/hooks.json": fmt.Sprintf(`{%q: [{%s"hooks": [{"type": "command", "command": "sh \"${CLAUDE_PROJECT_DIR}/.claude/hooks/%s/hook.sh\""}]}]}`, event, matcher, name),
		"hooks/" + name + "/meta.json":  fmt.Sprintf(`{"name": %q, "version": "1.0.0", "description": "On %s, does nothing.", "tags": ["test"], "sideEffects": {}}`, name, event),
		"hooks/" + name + "/hook.sh":    "#!/bin/sh\ncat >/dev/null\n",
	}
}

// testCatalog has the hooks alpha, beta and gamma, and the bundle kit with the first two and a skill.
func testCatalog() files {
	return merged(hookFiles("alpha", "PreToolUse", "Bash"), hookFiles("beta", "Stop", ""), hookFiles("gamma", "PreToolUse", "Write"), files{
		"plugins/kit/.claude-plugin/plugin.json": `{"name": "kit", "version": "1.0.0", "description": "A kit."}`,
		"plugins/kit/rba-meta.json":              `{"tags": ["test"], "hooks": ["alpha", "beta"]}`,
		"plugins/kit/skills/review/SKILL.md":     "---\nname: review\ndescription: Reviews.\n---\nRead ${CLAUDE_PLUGIN_ROOT}/notes.\n",
		"plugins/kit/notes":                      "Notes.\n",
	})
}

func merged(sets ...files) files {
	all := files{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// A world is a folder with a catalog, a project and a home, and one scope of that project.
type world struct {
	t     tester
	dir   string
	scope *Scope
	disk  Disk
	force bool
	// installers may have fetched into temporary folders.
	installers []*Installer
	// fires, if set, checks that the command of a Go hook's handler reaches an executable.
	fires func(command, hooks string)
}

func newWorld(t *testing.T, scope ScopeName) *world {
	t.Helper()
	w := worldIn(t, filepath.Join(t.TempDir(), "world"), scope).create()
	t.Cleanup(func() {
		for _, in := range w.installers {
			in.Close()
		}
	})
	return w
}

func worldIn(t tester, dir string, name ScopeName) *world {
	site := Site{Project: filepath.Join(dir, "my project"), Home: filepath.Join(dir, "home"), ConfigDir: filepath.Join(dir, "home", ".claude")}
	site.Cache = cache.Cache{dir + "-cache"}
	scope, err := site.Scope(name)
	must(t, err)
	return &world{t: t, dir: dir, scope: scope, disk: hastyDisk{}}
}

func (w *world) create() *world {
	w.write("catalog", testCatalog())
	w.write("", files{"my project/.git/info/exclude": "# mine\n", "home/.profile": ""})
	return w
}

// hastyDisk does not wait for a client.
type hastyDisk struct{ RealDisk }

func (hastyDisk) Settle() {}

// plan plans a command such as "install alpha beta". Entries come from the world's catalog,
// but with "add" from the built-in one.
func (w *world) plan(command string) (*Plan, error) {
	in := &Installer{Scope: w.scope, Disk: w.disk, Force: w.force}
	w.installers = append(w.installers, in)
	command, agents, _ := strings.Cut(command, " --agent ")
	o := Options{Agents: strings.Fields(agents)}
	command, patterns, hasSubfolders := strings.Cut(command, " --subfolders=")
	if hasSubfolders {
		var err error
		if o.Subfolders, err = ParseSubfolders(strings.Split(patterns, ",")); err != nil {
			return nil, err
		}
	}
	words := strings.Fields(command)
	switch names := words[1:]; words[0] {
	case "install":
		o.From = filepath.Join(w.dir, "catalog")
		return in.Install(background, names, o)
	case "drop":
		return in.DropAgents(names, o.Agents)
	case "add":
		return in.Install(background, names, o)
	case "restore":
		return in.Install(background, nil, o)
	case "update":
		return in.Update(background, names, o)
	case "uninstall":
		return in.Uninstall(names)
	case "disable":
		return in.Disable(names)
	default:
		return in.Enable(names)
	}
}

func (w *world) try(command string) error {
	plan, err := w.plan(command)
	if err != nil {
		return err
	}
	return plan.Apply(background)
}

func (w *world) run(commands ...string) {
	w.t.Helper()
	for _, command := range commands {
		if err := w.try(command); err != nil {
			w.t.Fatalf("%s: %v", command, err)
		}
	}
}

// refuses demands that a command fail with a message, and change nothing.
func (w *world) refuses(command, message string) {
	w.t.Helper()
	before := w.tree()
	if err := w.try(command); err == nil || !strings.Contains(err.Error(), message) {
		w.t.Fatalf("%s: got error %v, want one with %q", command, err, message)
	}
	w.equals(before)
}

func (w *world) write(dir string, content files) {
	w.t.Helper()
	for name, text := range content {
		name = filepath.Join(w.dir, dir, name)
		must(w.t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(w.t, os.WriteFile(name, []byte(text), 0o644))
	}
}

// put writes a file of the scope, and get reads one.
func (w *world) put(name, text string) {
	w.t.Helper()
	dir, _ := filepath.Rel(w.dir, w.scope.Dir)
	w.write(dir, files{name: text})
}

func (w *world) get(name string) string {
	data, _ := os.ReadFile(w.scope.Path(name))
	return string(data)
}

func (w *world) replace(name, old, replacement string) {
	w.t.Helper()
	if !strings.Contains(w.get(name), old) {
		w.t.Fatalf("%s has no %q:\n%s", name, old, w.get(name))
	}
	w.put(name, strings.Replace(w.get(name), old, replacement, 1))
}

// tree returns the mode and content of everything but the catalog.
func (w *world) tree() files {
	w.t.Helper()
	tree := files{}
	must(w.t, fs.WalkDir(os.DirFS(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "catalog" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		data, _ := os.ReadFile(filepath.Join(w.dir, name))
		tree[name] = fmt.Sprint(info.Mode(), " ", string(data))
		return err
	}))
	return tree
}

func (w *world) equals(want files) {
	w.t.Helper()
	got := w.tree()
	for _, name := range sortedKeys(merged(got, want)) {
		if got[name] != want[name] {
			w.t.Fatalf("%s is\n%q, want\n%q", name, got[name], want[name])
		}
	}
}

// registered lists the handlers in the settings as entry/hook, having checked that the settings
// are JSON and that the files of each handler are there.
func (w *world) registered() []string {
	w.t.Helper()
	settings, err := w.scope.readSettings()
	if err != nil || !json.Valid([]byte(strings.TrimPrefix(string(settings.doc.Data), "\ufeff"))) {
		w.t.Fatalf("the settings are not valid: %v", err)
	}
	expand := strings.NewReplacer("${CLAUDE_PROJECT_DIR}", w.scope.Site.Project, "${HOME}", w.scope.Site.Home).Replace
	var names []string
	for _, l := range settings.handlers() {
		launch, ok := catalog.ParseLaunch(l.Handler)
		if !ok || (w.scope.Name == Local && isLocating(l.Registration)) {
			continue
		}
		needed := []string{launch.Root + "/run", launch.Root + "/build-id"}
		if words := strings.Split(launch.Script.Command, `"`); len(words) > 1 {
			needed = append(needed, words[1])
		}
		for _, file := range needed {
			if _, err := os.Stat(expand(file)); err != nil {
				w.t.Fatalf("a handler points at a missing file: %v", err)
			}
		}
		if w.fires != nil && launch.Compiled() {
			current, _, _ := catalog.Current(l.Handler, w.scope.Site.Project) // the handlers file makes the switch
			w.fires(l.Handler.Command, catalog.HookOf(current))
		}
		names = append(names, filepath.Base(launch.Root)+"/"+launch.Hook)
	}
	return slices.Sorted(slices.Values(names))
}

func (w *world) registers(want ...string) {
	w.t.Helper()
	if got := w.registered(); !slices.Equal(got, want) {
		w.t.Fatalf("the settings have %q, want %q", got, want)
	}
	lock, err := w.scope.ReadLock()
	must(w.t, err)
	if drift := w.scope.Drift(lock); len(drift) > 0 {
		w.t.Fatalf("the scope differs from its lock: %+v", drift)
	}
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
