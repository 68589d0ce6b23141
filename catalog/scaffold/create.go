// Package scaffold writes the first files of a hook, a bundle or a catalog. It never overwrites.
package scaffold

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"text/template"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/templates"
)

// Target returns the catalog that new entries go in: the one that dir lies in, or else dir
// itself, which its first entry makes a catalog.
func Target(dir string) (*catalog.Catalog, error) {
	if enclosing, ok := catalog.Enclosing(dir); ok {
		return catalog.Open(enclosing)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if catalog.IsPlugin(os.DirFS(dir), ".") {
		return nil, fmt.Errorf("%s is a plugin; make entries in a catalog, or in an empty folder", dir)
	}
	return &catalog.Catalog{FS: os.DirFS(dir), Dir: dir}, nil
}

// create writes files below dir and returns their paths. If any of them exists, it writes none.
func create(dir string, files []catalog.File) ([]string, error) {
	var paths []string
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s already exists, and rba does not overwrite it", path)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		paths = append(paths, path)
	}
	for i, file := range files {
		if err := createFile(paths[i], file); err != nil {
			for _, written := range paths[:i] {
				_ = os.Remove(written) // the first error is the one to report
			}
			return nil, err
		}
	}
	return paths, nil
}

func createFile(path string, file catalog.File) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode())
	if err != nil {
		return err
	}
	_, err = out.Write(file.Data)
	return errors.Join(err, out.Close())
}

// checkNewName fails for a name that is not valid, or that an entry or its folder already has.
func checkNewName(c *catalog.Catalog, name string) error {
	if err := catalog.CheckName(name); err != nil {
		return err
	}
	for _, dir := range []string{"hooks", "plugins"} {
		if _, err := fs.Lstat(c.FS, path.Join(dir, name)); err == nil {
			return fmt.Errorf("%s already exists; choose another name", filepath.Join(c.Dir, dir, name))
		}
	}
	if slices.Contains(c.Names(), name) {
		return fmt.Errorf("%s already has an entry named %q; choose another name", c, name)
	}
	return nil
}

// settleFacets checks facets against the values that the catalog allows. An entry with none gets a tag.
func settleFacets(c *catalog.Catalog, facets catalog.Facets, tag string) (catalog.Facets, error) {
	allowed := c.Info.Facets.All()
	if facets = facets.Filled(); facets.Empty() {
		if tags := c.Info.Facets.Tags; len(tags) > 0 && !slices.Contains(tags, tag) {
			return facets, fmt.Errorf("%s limits the tags, so give one with --tag; %s", catalog.InfoFile, suggest.Choices(tags))
		}
		facets.Tags = []string{tag}
	}
	for i, facet := range facets.All() {
		for _, value := range *facet.Values {
			if choices := *allowed[i].Values; len(choices) > 0 && !slices.Contains(choices, value) {
				return facets, fmt.Errorf("%s does not allow the %s %q; %s", catalog.InfoFile,
					facet.Singular, value, suggest.Choices(choices))
			}
		}
	}
	return facets, nil
}

// render fills in one of the scaffolds' templates.
func render(name string, data any) ([]byte, error) {
	asJSON := func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	}
	file := name + ".tmpl"
	t, err := template.New(path.Base(file)).Funcs(template.FuncMap{"json": asJSON}).ParseFS(templates.Scaffolds, file)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, data)
	return text.Bytes(), err
}

func inFolder(dir string, files []catalog.File) []catalog.File {
	for i := range files {
		files[i].Path = path.Join(dir, files[i].Path)
	}
	return files
}
