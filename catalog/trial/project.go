package trial

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
)

// A Project is a session as the client would start it in a real project, in the user's own environment.
type Project struct {
	Session
	// Faults are the reasons for which handlers that someone wrote are not loaded.
	Faults []error

	configDir string
}

// A PluginFault is the reason for which the hooks of an enabled plugin are not loaded.
type PluginFault struct {
	// ID is the plugin's key in enabledPlugins, and Dir is empty where it is not installed.
	ID, Dir string
	Err     error
	// Partial is set when the hooks in its other files do load.
	Partial bool
}

func (f *PluginFault) Error() string {
	if f.Partial {
		return fmt.Sprintf("some hooks of the plugin %s are not loaded: %v", f.ID, f.Err)
	}
	return fmt.Sprintf("the hooks of the plugin %s are not loaded: %v", f.ID, f.Err)
}

// settings are the keys of a settings file, besides hooks, that decide what runs.
type settings struct {
	disableAllHooks bool
	enabledPlugins  map[string]any
	env             map[string]any
}

// add lays a file's settings over those so far.
func (s *settings) add(root *jsondoc.Node) {
	if off := root.Get("disableAllHooks"); off != nil {
		s.disableAllHooks = off.Text == "true"
	}
	for _, plugin := range root.Get("enabledPlugins").Members() {
		s.enabledPlugins[plugin.Key.Text] = plugin.Value()
	}
	for _, variable := range root.Get("env").Members() {
		s.env[variable.Key.Text] = variable.Value()
	}
}

// OpenProject loads the handlers of a session that starts in a folder: those of its settings and enabled plugins.
func OpenProject(dir string) (*Project, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	p := &Project{
		Session:   Session{Project: dir, Home: home, Env: os.Environ(), PluginData: map[string]string{}},
		configDir: cmp.Or(places.UserDir(os.Getenv, home), places.Dir),
	}
	merged := settings{enabledPlugins: map[string]any{}, env: map[string]any{}}
	p.loadSettings("user", filepath.Join(p.configDir, places.Settings), &merged)
	for _, file := range claude.SettingsFrom(dir, home) {
		if file.Local {
			p.loadSettings("local", file.Path(), &merged)
		} else {
			p.loadSettings("project", file.Path(), &merged)
		}
	}
	for name, value := range merged.env {
		p.Env = append(p.Env, fmt.Sprint(name, "=", value))
	}
	p.loadPlugins(merged.enabledPlugins)
	if merged.disableAllHooks {
		p.Handlers, p.Faults = nil, append(p.Faults, errors.New("disableAllHooks is set, so Claude Code runs no hook here"))
	}
	return p, nil
}

func (p *Project) loadSettings(scope, path string, merged *settings) {
	data, err := catalog.ReadPath(path)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	var file claude.Settings
	if err == nil {
		file, err = claude.LoadSettings(data)
	}
	if err != nil {
		p.Faults = append(p.Faults, fmt.Errorf("%w; Claude Code ignores the whole file", jsondoc.InFile(path, err)))
		return
	}
	merged.add(file.Root)
	for _, r := range file.Handlers {
		if _, isLocating := catalog.ParseLocating(r.Handler); isLocating {
			p.addLocating(r, scope)
		} else {
			p.Handlers = append(p.Handlers, claude.Loaded{Registration: r, Source: scope})
		}
	}
}

// addLocating counts a handler as its project's wherever it stands, and leaves out a copy that would do nothing.
func (p *Project) addLocating(r claude.Registration, scope string) {
	var acts bool
	r.Handler, _, acts = catalog.Current(r.Handler, p.Project)
	isRepeat := slices.ContainsFunc(p.Handlers, func(l claude.Loaded) bool { return l.Equal(r) })
	if (acts || scope == "project") && !isRepeat {
		p.Handlers = append(p.Handlers, claude.Loaded{Registration: r, Source: "project"})
	}
}

// loadPlugins takes those that settings enable, and those in a skills folder that settings do not disable.
func (p *Project) loadPlugins(enabled map[string]any) {
	folders := map[string]string{}
	for _, skills := range []string{filepath.Join(p.Project, places.Dir, "skills"), filepath.Join(p.configDir, "skills")} {
		children, _ := os.ReadDir(skills) // most have no such folder
		for _, child := range children {
			id, dir := child.Name()+"@skills-dir", filepath.Join(skills, child.Name())
			if _, err := os.Stat(filepath.Join(dir, catalog.PluginFile)); err == nil && enabled[id] != false {
				folders[id] = dir
			}
		}
	}
	for id, on := range enabled {
		if on != false && folders[id] == "" && !strings.HasSuffix(id, "@builtin") {
			folders[id] = p.installedAt(id)
		}
	}
	present := map[string]bool{}
	for id, dir := range folders {
		name, _, _ := strings.Cut(id, "@")
		present[name] = present[name] || dir != ""
	}
	for _, id := range slices.Sorted(maps.Keys(folders)) {
		dir := folders[id]
		if dir == "" {
			p.Faults = append(p.Faults,
				&PluginFault{ID: id, Err: errors.New("it is enabled but not installed; run claude plugin install " + id)})
			continue
		}
		plugin := claude.LoadPlugin(func(file string) ([]byte, error) { return catalog.ReadFile(os.DirFS(dir), file) })
		switch absent := slices.IndexFunc(plugin.Needs, func(name string) bool { return !present[name] }); {
		case plugin.OffByDefault && enabled[id] == nil:
		case absent >= 0:
			p.Faults = append(p.Faults, &PluginFault{
				ID: id, Dir: dir, Err: fmt.Errorf("it needs the plugin %s, which is not enabled", plugin.Needs[absent]),
			})
		default:
			p.addPlugin(id, dir, plugin)
		}
	}
}

var notInFolderName = lazy.Regexp(`[^\w-]`)

func (p *Project) addPlugin(id, dir string, plugin *claude.Plugin) {
	for _, f := range plugin.Faults {
		err := jsondoc.InFile(filepath.Join(dir, f.File), f.Err)
		p.Faults = append(p.Faults, &PluginFault{ID: id, Dir: dir, Err: err, Partial: len(plugin.Handlers) > 0})
	}
	for _, r := range plugin.Handlers {
		p.Handlers = append(p.Handlers, claude.Loaded{Registration: r, PluginRoot: dir, Source: id})
	}
	p.PluginData[dir] = filepath.Join(p.configDir, "plugins", "data", notInFolderName().ReplaceAllString(id, "-"))
}

// installedAt returns the folder that a plugin runs from, or "". One from a marketplace in a folder runs in place.
func (p *Project) installedAt(id string) string {
	read := func(name string, into any) {
		data, _ := os.ReadFile(filepath.Join(p.configDir, "plugins", name))
		_ = json.Unmarshal(data, into) // with no readable record, nothing is installed
	}
	var marketplaces map[string]struct{ Source struct{ Source, Path string } }
	read("known_marketplaces.json", &marketplaces)
	name, marketplace, _ := strings.Cut(id, "@")
	if from := marketplaces[marketplace].Source; from.Source == "directory" {
		if c, err := catalog.Open(from.Path); err == nil {
			if entry, err := c.Find(name); err == nil {
				return entry.Path(".")
			}
		}
	}
	var installed struct {
		Plugins map[string][]struct{ InstallPath, ProjectPath string }
	}
	read("installed_plugins.json", &installed)
	dir := ""
	for _, install := range installed.Plugins[id] {
		if dir == "" || install.ProjectPath == p.Project {
			dir = install.InstallPath
		}
	}
	return dir
}
