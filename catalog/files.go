package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on what an entry may hold.
const (
	MaxFileSize  = 128 << 20
	MaxEntrySize = 1 << 30
	MaxFiles     = 50_000
	MaxDepth     = 32
)

// A File is one file of an entry.
type File struct {
	// Path is relative to the entry's folder, with forward slashes.
	Path       string
	Data       []byte
	Executable bool
}

// Mode returns the permissions to write the file with.
func (f File) Mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}

// ReadFile reads a regular file of at most [MaxFileSize] bytes. It does not wait on a pipe.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("it is not a regular file")}
	case info.Size() > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: name, Err: fmt.Errorf("it is over the limit of %d MB", MaxFileSize>>20)}
	}
	return fs.ReadFile(fsys, name)
}

// ReadPath is [ReadFile] for a path on this machine.
func ReadPath(name string) ([]byte, error) {
	return ReadFile(os.DirFS(filepath.Dir(name)), filepath.Base(name))
}

// Files reads the entry's files in the order of their paths, leaving out version control, the
// clutter of editors and interpreters, and the files and folders that skip selects. A symbolic
// link becomes a copy of what it points to.
func (e *Entry) Files(skip func(path string) bool) ([]File, error) {
	w := fileWalk{entry: e, skip: skip}
	err := w.walk(".", 0)
	return w.files, err
}

type fileWalk struct {
	entry      *Entry
	skip       func(path string) bool
	files      []File
	seen, size int
}

func (w *fileWalk) walk(dir string, depth int) error {
	e := w.entry
	if depth > MaxDepth {
		return e.fileError(dir, fmt.Errorf("folders are nested past the limit of %d, or linked in a loop", MaxDepth))
	}
	children, err := fs.ReadDir(e.Catalog.FS, path.Join(e.Dir, dir))
	if err != nil {
		return e.fileError(dir, err)
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		if isClutter(child.Name()) || w.skip != nil && w.skip(name) {
			continue
		}
		if w.seen++; w.seen > MaxFiles || w.size > MaxEntrySize {
			return e.fileError(".", fmt.Errorf("the entry is over the limit of %d files or %d MB", MaxFiles, MaxEntrySize>>20))
		}
		if err := w.visit(name, depth); err != nil {
			return err
		}
	}
	return nil
}

func (w *fileWalk) visit(name string, depth int) error {
	info, err := fs.Stat(w.entry.Catalog.FS, path.Join(w.entry.Dir, name))
	if err != nil {
		return w.entry.fileError(name, err)
	}
	if info.IsDir() {
		return w.walk(name, depth+1)
	}
	data, err := w.entry.ReadFile(name)
	w.files = append(w.files, File{Path: name, Data: data, Executable: info.Mode()&0o100 != 0})
	w.size += len(data)
	return err
}

// IsPrivate reports whether a file's name is one under which people keep secrets beside a script.
func IsPrivate(name string) bool {
	base, ext := strings.ToLower(path.Base(name)), strings.ToLower(path.Ext(name))
	if slices.Contains([]string{".example", ".sample", ".template", ".pub"}, ext) {
		return false
	}
	isData := slices.Contains([]string{"", ".json", ".toml", ".yaml", ".yml", ".txt", ".ini"}, ext)
	return strings.HasPrefix(base, ".env") || strings.HasPrefix(base, "id_") && ext == "" ||
		slices.Contains([]string{".env", ".pem", ".key", ".p12", ".pfx", ".netrc", ".npmrc", ".token", ".secrets"}, ext) ||
		isData && slices.Contains([]string{"credentials", "secret", "secrets", "token", "password"}, strings.TrimSuffix(base, ext))
}

func isClutter(name string) bool {
	switch name {
	case ".git", ".DS_Store", "Thumbs.db", "__pycache__", ".venv":
		return true
	}
	return false
}
