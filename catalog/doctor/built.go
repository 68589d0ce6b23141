package doctor

import (
	"cmp"
	"crypto/sha256"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/jsondoc"
)

// A builtEntry is the folder that a launcher lies in.
type builtEntry struct {
	folder string
	id     buildid.ID
	// packed are the files of its archive.
	packed map[string][]byte
}

func (c *checkup) builtEntry(folder string) *builtEntry {
	if c.built[folder] == nil {
		e := &builtEntry{folder: folder, packed: map[string][]byte{}}
		e.id = buildid.Parse(read(filepath.Join(folder, catalog.BuildIDFile)))
		files, _ := catalog.Unpack(read(filepath.Join(folder, catalog.ArchiveFile))) // it need have none
		for _, file := range files {
			e.packed[file.Path] = file.Data
		}
		c.built[folder] = e
	}
	return c.built[folder]
}

func (e *builtEntry) file(name string) []byte {
	if data, ok := e.packed[name]; ok {
		return data
	}
	return read(filepath.Join(e.folder, name))
}

// version returns a hook's version, or else the entry's.
func (e *builtEntry) version(hook string) string {
	in := func(name string) string {
		doc, err := jsondoc.Parse(e.file(name))
		if err != nil {
			return ""
		}
		return doc.Root.Get("version").Str()
	}
	return cmp.Or(in(path.Join("hooks", hook, catalog.MetaFile)), in(catalog.PluginFile))
}

// code identifies a hook's Go package, in the archive or, with launcher 1, in a folder.
func (e *builtEntry) code(hook string) string {
	pattern := path.Join(catalog.SourceDir, "hooks", hook, "*.go")
	names, _ := fs.Glob(os.DirFS(e.folder), pattern) // a hook's name has no special character
	for name := range e.packed {
		if matched, _ := path.Match(pattern, name); matched {
			names = append(names, name)
		}
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(slices.Values(names)) {
		sum.Write(e.file(name))
	}
	return string(sum.Sum(nil))
}

// ownMatcher leaves out the tools that a Go hook's handler selects only for other hooks and other agents.
func (h *handler) ownMatcher() string {
	if h.built == nil {
		return h.Matcher
	}
	for _, runner := range h.built.id.Runners {
		if tools := runner.Tools[h.Event]; runner.Name == h.hook && len(tools) > 0 {
			return strings.Join(tools, "|")
		}
	}
	return h.Matcher
}
