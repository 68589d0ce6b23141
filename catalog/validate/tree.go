package validate

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/rba/rba/catalog/jsondoc"
)

// A tree is a catalog's folder for the length of one run. Like an [os.Root], it lets no link lead
// outside. A root opens every folder on the way to each file, which was most of a run's time, so a
// tree remembers what it has looked at and leaves to the root only the paths with a link in them.
type tree struct {
	dir  string
	root fs.FS

	lock sync.Mutex
	seen map[string]*sight
	// docs holds files that the catalog has parsed, by name, until their subject takes them.
	docs map[string]*jsondoc.Doc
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
	return &tree{dir: dir, root: root.FS(), seen: map[string]*sight{}, docs: map[string]*jsondoc.Doc{}}, nil
}

func (t *tree) look(name string) *sight {
	t.lock.Lock()
	s := t.seen[name]
	t.lock.Unlock()
	if s == nil {
		s = t.lookAfresh(name)
		t.lock.Lock()
		t.seen[name] = s
		t.lock.Unlock()
	}
	return s
}

func (t *tree) lookAfresh(name string) *sight {
	if _, err := filepath.Localize(name); err == nil && name != "." {
		parent := t.look(path.Dir(name))
		if errors.Is(parent.err, fs.ErrNotExist) {
			return parent
		}
		if parent.isPlain() && parent.info.IsDir() {
			info, err := os.Lstat(t.osPath(name))
			return &sight{info: info, err: err, direct: true}
		}
	}
	info, err := fs.Lstat(t.root, name)
	return &sight{info: info, err: err, direct: name == "."}
}

// isPlain holds for a file or folder that is no link and lies behind none.
func (s *sight) isPlain() bool {
	return s.direct && s.err == nil && (s.info.IsDir() || s.info.Mode().IsRegular())
}

// osPath takes a name that is clean already.
func (t *tree) osPath(name string) string {
	return t.dir + string(filepath.Separator) + filepath.FromSlash(name)
}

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
	t.lock.Lock()
	defer t.lock.Unlock()
	if len(doc.Data) <= largest && len(t.docs) < mostDocs {
		t.docs[name] = doc
	}
}

// takeDoc returns a file that has been parsed already, or nil.
func takeDoc(fsys fs.FS, name string) *jsondoc.Doc {
	t, ok := fsys.(*tree)
	if !ok {
		return nil
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	doc := t.docs[name]
	delete(t.docs, name)
	return doc
}
