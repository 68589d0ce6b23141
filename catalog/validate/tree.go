package validate

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/rba/rba/catalog/jsondoc"
)

// A tree is a catalog's folder for the length of one run. Like an [os.Root], it lets no link lead
// outside. A root opens every folder on the way to each file, which was most of a run's time, so a
// tree remembers what it has looked at and leaves to the root only the paths with a link in them.
type tree struct {
	dir  string
	root fs.FS
	seen sync.Map // of names to a *sight
	// docs holds files that the catalog has parsed, by name, until their subject takes them.
	docs sync.Map
	kept atomic.Int32
}

// A sight is what Lstat said of a name. It is direct when no link leads to it.
type sight struct {
	info   fs.FileInfo
	err    error
	direct bool
}

func openTree(dir string) (*tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &tree{dir: dir, root: root.FS()}, nil
}

func (t *tree) look(name string) *sight {
	if known, ok := t.seen.Load(name); ok {
		return known.(*sight)
	}
	s := &sight{direct: name == "."}
	if _, err := filepath.Localize(name); err != nil || name == "." {
		s.info, s.err = fs.Lstat(t.root, name)
	} else if parent := t.look(path.Dir(name)); errors.Is(parent.err, fs.ErrNotExist) {
		return parent
	} else if s.direct = parent.isPlain() && parent.info.IsDir(); s.direct {
		s.info, s.err = os.Lstat(t.osPath(name))
	} else {
		s.info, s.err = fs.Lstat(t.root, name)
	}
	t.seen.Store(name, s)
	return s
}

// isPlain holds for a file or folder that is no link and lies behind none.
func (s *sight) isPlain() bool {
	return s.direct && s.err == nil && (s.info.IsDir() || s.info.Mode().IsRegular())
}

func (t *tree) osPath(name string) string { return filepath.Join(t.dir, filepath.FromSlash(name)) }

func (t *tree) Open(name string) (fs.File, error)    { return t.root.Open(name) }
func (t *tree) ReadLink(name string) (string, error) { return fs.ReadLink(t.root, name) }

func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	s := t.look(name)
	return s.info, s.err
}

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	if s := t.look(name); s.err != nil || s.isPlain() {
		return s.info, s.err
	}
	return fs.Stat(t.root, name)
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	if t.look(name).isPlain() {
		return os.ReadDir(t.osPath(name))
	}
	return fs.ReadDir(t.root, name)
}

func (t *tree) ReadFile(name string) ([]byte, error) {
	s := t.look(name)
	if !s.isPlain() {
		return fs.ReadFile(t.root, name)
	}
	// Without O_NONBLOCK, os spends four system calls on setting that flag and clearing it.
	file, err := os.OpenFile(t.osPath(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, s.info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// KeepDoc keeps a parsed file. Past a number of them, the memory would cost more than parsing again.
func (t *tree) KeepDoc(name string, doc *jsondoc.Doc) {
	const mostDocs, largest = 2000, 16 << 10
	if len(doc.Data) <= largest && t.kept.Add(1) <= mostDocs {
		t.docs.Store(name, doc)
	}
}

// takeDoc returns a file that has been parsed already, or nil.
func takeDoc(fsys fs.FS, name string) *jsondoc.Doc {
	if t, ok := fsys.(*tree); ok {
		if doc, kept := t.docs.LoadAndDelete(name); kept {
			return doc.(*jsondoc.Doc)
		}
	}
	return nil
}
