package validate

import (
	"io/fs"
	"path"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/layers"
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
	// elsewhere are the sections of installed bundles, which may give a hook further rules.
	elsewhere []*jsondoc.Node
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
	for _, entries := range []string{layers.LocalEntries, layers.SharedEntries} {
		children, _ := fs.ReadDir(s.FS, path.Join(s.Dir, entries)) // nothing need be installed
		for _, child := range children {
			dir := path.Join(s.Dir, entries, child.Name())
			folder, err := fs.Sub(s.FS, dir)
			if err != nil || !child.IsDir() {
				continue
			}
			var names []string
			for _, hook := range options.InFolder(folder) {
				g.hooks[hook.Name], g.present[hook.Name], names = hook, true, append(names, hook.Name)
			}
			if len(names) > 0 {
				g.bundles[child.Name()] = names
			}
			g.elsewhere = append(g.elsewhere, s.peek(path.Join(dir, catalog.BundleOptionsFile)).Get("hooks").Members()...)
		}
	}
}

// ruleNames returns the rules that a hook has, as far as the subject shows.
func (g *givenOptions) ruleNames(hook options.Hook) []string {
	var sections []*jsondoc.Node
	for _, s := range g.sections {
		if s.name() == hook.Name {
			sections = append(sections, s.Node)
		}
	}
	for _, other := range g.elsewhere {
		if other.Key.Text == hook.Name {
			sections = append(sections, other)
		}
	}
	return hook.RuleNames(sections...)
}
