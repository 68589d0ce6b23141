package validate

import (
	"io/fs"
	"path"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
)

// builtHooks returns the meta.json of each hook in a built entry's folder. Once the entry is
// installed, only its archive has those of its Go hooks.
func (s *Subject) builtHooks(dir string) map[string]*jsondoc.Doc {
	if hooks, known := s.built[dir]; known {
		return hooks
	}
	hooks := map[string]*jsondoc.Doc{}
	if folder, err := fs.Sub(s.FS, dir); err == nil {
		folder = catalog.Unpacked(folder)
		names, _ := fs.Glob(folder, "hooks/*/"+catalog.MetaFile) // the pattern is valid
		for _, name := range names {
			data, _ := catalog.ReadFile(folder, name)
			if doc, err := jsondoc.Parse(data); err == nil {
				hooks[path.Base(path.Dir(name))] = doc
			}
		}
	}
	if s.built == nil {
		s.built = map[string]map[string]*jsondoc.Doc{}
	}
	s.built[dir] = hooks
	return hooks
}
