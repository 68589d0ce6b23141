package validate

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
)

// components are the folders whose files may have hooks in their frontmatter.
var components = []string{"skills", "agents", "commands"}

// loadFiles reads the subject's configuration and metadata.
func (s *Subject) loadFiles() {
	s.loadTests()
	switch s.Kind {
	case Hook:
		s.loadHook()
	case Plugin:
		s.loadPlugin()
	case Project:
		s.loadProject()
	case Catalog:
		s.loadCatalog()
	case LoneFile:
		s.loadLoneFile()
	}
	if asked := s.read[s.only]; asked != nil && asked.Role != OtherFile {
		s.Handlers = slices.DeleteFunc(s.Handlers, func(h *WrittenHandler) bool { return h.File != asked })
	}
}

func (s *Subject) loadHook() {
	s.load(catalog.MetaFile, HookMeta)
	if file := s.load(catalog.HooksFile, StandaloneHooks); file.Root != nil {
		installed := claude.ProjectDir + "/" + places.ProjectEntries
		s.addEvents(file, catalog.EventMap(file.Doc), []Root{
			{installed + "/" + s.Name, s.Dir}, {installed, s.Dir}, {claude.PluginRoot, s.Dir},
		})
	}
}

func (s *Subject) loadPlugin() {
	roots := []Root{{claude.PluginRoot, s.Dir}}
	s.load(catalog.BundleMetaFile, BundleMeta)
	if s.Entry != nil && s.Entry.Built {
		s.load(catalog.BundleOptionsFile, OptionsFile)
	}
	manifest := s.load(catalog.PluginFile, Manifest)
	files := []string{catalog.PluginHooksFile}
	for _, source := range manifest.Root.Get("hooks").OneOrMany() {
		if source.Is(jsondoc.Object) {
			s.addEvents(manifest, source, roots)
		} else if name := path.Clean(source.Str()); fs.ValidPath(name) && name != "." {
			files = append(files, name)
		}
	}
	for _, name := range files {
		file := s.load(name, PluginHooks)
		s.addEvents(file, eventsOf(file.Root), roots)
	}
	for _, key := range components {
		if s.has(key) {
			s.loadComponents(path.Join(s.Dir, key), roots, 0)
		}
		for _, named := range manifest.Root.Get(key).OneOrMany() {
			if name := path.Clean(named.Str()); fs.ValidPath(name) && name != "." && name != key {
				s.loadComponents(path.Join(s.Dir, name), roots, 1)
			}
		}
	}
}

func (s *Subject) loadProject() {
	roots := []Root{{claude.ProjectDir, path.Dir(s.Dir)}}
	if s.root != "" {
		roots = append(roots, Root{filepath.ToSlash(s.osPath(path.Dir(s.Dir))), path.Dir(s.Dir)})
	}
	if isUsersFolder(s.osPath(s.Dir)) {
		roots = userRoots(s.osPath(s.Dir), s.Dir)
	} else if path.Base(s.Dir) != places.Dir {
		roots = nil // these hooks run in a project that is not at hand
	}
	names := []string{places.Settings, places.LocalSettings}
	if path.Dir(s.only) == s.Dir && isSettingsName(s.only) {
		names = []string{path.Base(s.only)}
	}
	for _, name := range names {
		file := s.load(name, SettingsFile)
		s.addEvents(file, file.Root.Get("hooks"), roots)
	}
	if isSettingsName(s.only) {
		return
	}
	for _, folder := range components {
		if s.has(folder) {
			s.loadComponents(path.Join(s.Dir, folder), roots, 0)
		}
	}
	s.load(places.Options, OptionsFile)
	s.load(places.LocalOptions, OptionsFile)
	s.loadInstalledOptions()
}

func (s *Subject) loadCatalog() {
	s.load(catalog.InfoFile, CatalogInfo)
	market := s.load(catalog.MarketplaceFile, MarketplaceFile)
	for _, listing := range market.Root.Get("plugins").Items() {
		var roots []Root
		if dir, ok := listedFolder(market, listing); ok {
			roots = []Root{{claude.PluginRoot, path.Join(s.Dir, dir)}}
		}
		if hooks := listing.Get("hooks"); hooks.Is(jsondoc.Object) {
			s.addEvents(market, hooks, roots)
		}
	}
}

// loadLoneFile takes a file for what its name suggests. Where its paths lead is not known.
func (s *Subject) loadLoneFile() {
	switch name := path.Base(s.only); {
	case name == path.Base(catalog.PluginFile):
		if file := s.load(name, Manifest); file.Root.Get("hooks").Is(jsondoc.Object) {
			s.addEvents(file, file.Root.Get("hooks"), nil)
		}
	case path.Ext(name) == ".md":
		s.loadFrontmatter(s.only, nil)
	default:
		file := s.load(name, PluginHooks)
		s.addEvents(file, eventsOf(file.Root), nil)
	}
}

// listedFolder returns the folder of a marketplace's plugin, unless its source is remote or outside.
func listedFolder(market *File, listing *jsondoc.Node) (string, bool) {
	source := listing.Get("source").Str()
	if path.Base(source) == source && source != "." {
		source = path.Join(market.Root.Find("/metadata/pluginRoot").Str(), source)
	}
	return path.Clean(source), source != "" && fs.ValidPath(path.Clean(source))
}

// eventsOf returns the event map in a value that is one or wraps one, so that its handlers are
// checked even where the wrapping is wrong.
func eventsOf(n *jsondoc.Node) *jsondoc.Node {
	if wrapped := n.Get("hooks"); wrapped != nil {
		return wrapped
	}
	if slices.ContainsFunc(n.Members(), looksLikeEvent) {
		return n
	}
	return nil
}
