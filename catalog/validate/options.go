package validate

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/places"
)

// A section is the options that one file gives one hook.
type section struct {
	file *File
	*jsondoc.Node
}

func (s section) name() string { return s.Key.Text }

// givenOptions are the options in a subject's files, with what is known of their hooks.
type givenOptions struct {
	sections []section
	// hooks has every hook that rba knows of, and present those that the subject installs or includes.
	hooks   map[string]options.Hook
	present map[string]bool
	// bundles names the hooks of each bundle that rba knows of.
	bundles map[string][]string
}

// givenOptions reads the hooks' descriptions only for a subject that has options.
func (s *Subject) givenOptions() *givenOptions {
	if s.options != nil {
		return s.options
	}
	g := &givenOptions{hooks: map[string]options.Hook{}, present: map[string]bool{}, bundles: map[string][]string{}}
	s.options = g
	for _, file := range s.Files {
		for _, member := range sectionsIn(file).Members() {
			g.sections = append(g.sections, section{file, member})
		}
	}
	if len(g.sections) == 0 {
		return g
	}
	g.addCatalog(catalog.Builtin())
	if s.Entry == nil {
		g.addInstalled(s)
		return g
	}
	g.addCatalog(s.Entry.Catalog)
	included, _ := s.Entry.Hooks() // a rule reports those that are missing
	for _, hook := range included {
		g.hooks[hook.Name], g.present[hook.Name] = options.Of(hook), true
	}
	return g
}

func sectionsIn(file *File) *jsondoc.Node {
	switch file.Role {
	case OptionsFile:
		return file.Root.Get("hooks")
	case BundleMeta:
		return catalog.OptionSections(file.Root.Get("options"))
	}
	return nil
}

func (g *givenOptions) addCatalog(c *catalog.Catalog) {
	for _, e := range c.Entries {
		if e.Kind == catalog.Hook {
			g.hooks[e.Name] = options.Of(e)
		} else if len(e.Includes) > 0 {
			g.bundles[e.Name] = e.Includes
		}
	}
}

func (g *givenOptions) addInstalled(s *Subject) {
	for _, entry := range s.installedEntries() {
		folder, err := fs.Sub(s.FS, path.Join(s.Dir, entry))
		if err != nil {
			continue
		}
		for _, hook := range options.InFolder(folder) {
			g.hooks[hook.Name], g.present[hook.Name] = hook, true
			g.bundles[path.Base(entry)] = append(g.bundles[path.Base(entry)], hook.Name)
		}
	}
}

// installedEntries returns the folders in which a project may have entries, from its own.
func (s *Subject) installedEntries() []string {
	var folders []string
	for _, entries := range []string{places.LocalEntries, places.Entries} {
		children, _ := fs.ReadDir(s.FS, path.Join(s.Dir, entries)) // nothing need be installed
		for _, child := range children {
			if child.IsDir() {
				folders = append(folders, path.Join(entries, child.Name()))
			}
		}
	}
	return folders
}

func (s *Subject) loadInstalledOptions() {
	for _, entry := range s.installedEntries() {
		s.load(path.Join(entry, catalog.BundleOptionsFile), OptionsFile)
	}
}

// installedOptionsSubject checks an installed bundle's options against the hooks of its project.
func installedOptionsSubject(name string) (Subject, bool) {
	entry := filepath.Dir(name)
	if filepath.Base(name) != catalog.BundleOptionsFile || !layers.IsInstalled(entry) {
		return Subject{}, false
	}
	s := settingsSubject(filepath.Dir(entry))
	s.only = path.Join(s.only, filepath.Base(entry), catalog.BundleOptionsFile)
	return s, true
}

// ruleNames returns the rules that a hook has under all the subject's options.
func (g *givenOptions) ruleNames(hook options.Hook) []string {
	var sections []*jsondoc.Node
	for _, s := range g.sections {
		if s.name() == hook.Name {
			sections = append(sections, s.Node)
		}
	}
	return hook.RuleNames(sections...)
}

// strayOptions returns the outermost members that have options for one of rba's hooks in the wrong place.
func strayOptions(file *File) []*jsondoc.Node {
	if file.Role != OptionsFile && file.Role != BundleMeta {
		return nil
	}
	isSection := func(member *jsondoc.Node) bool {
		return member.Is(jsondoc.Object) && len(catalog.Builtin().Named(member.Key.Text)) > 0
	}
	var stray []*jsondoc.Node
	for _, member := range unknownMembers(file.Root, keysOf(ownSchema(file).node)) {
		inner := slices.Concat(member.Members(), member.Get("hooks").Members())
		if isSection(member) || slices.ContainsFunc(inner, isSection) {
			stray = append(stray, member)
		}
	}
	return stray
}
