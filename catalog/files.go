package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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

// Contents is what belongs to an entry, and what lies in its folder and does not.
type Contents struct {
	// Files are in the order of their paths. A symbolic link becomes a copy of what it points to.
	Files []File
	// Private are the files and folders that stay with their author.
	Private []PrivateFile
}

// A PrivateFile is a file or folder that is left out of an entry, with the reason.
type PrivateFile struct {
	Path   string
	Reason Privacy
}

// Contents reads what belongs to the entry. That is not version control, the clutter of editors and
// interpreters, what is [Private], or the files and folders that skip selects. Of the private ones,
// node_modules and what a handler names do belong.
func (e *Entry) Contents(skip func(path string) bool) (Contents, error) {
	private, err := e.Private()
	if err != nil {
		return Contents{}, err
	}
	w := fileWalk{entry: e, skip: skip, private: private}
	err = w.walk(".", 0, "")
	return w.Contents, err
}

// Files returns the files of the entry's [Entry.Contents].
func (e *Entry) Files(skip func(path string) bool) ([]File, error) {
	contents, err := e.Contents(skip)
	return contents.Files, err
}

type fileWalk struct {
	Contents
	entry      *Entry
	skip       func(path string) bool
	private    Private
	seen, size int
}

// walk reads a folder. One that is needed though it is private excuses its files for that reason.
func (w *fileWalk) walk(dir string, depth int, excused Privacy) error {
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
		if isClutter(child.Name()) || w.skips(name) {
			continue
		}
		reason := w.private.Reason(name)
		if reason != "" && reason != excused && !e.Built && !e.needs(name) {
			w.Private = append(w.Private, PrivateFile{Path: name, Reason: reason})
			continue
		}
		if w.seen++; w.seen > MaxFiles || w.size > MaxEntrySize {
			return e.fileError(".", fmt.Errorf("the entry is over the limit of %d files or %d MB", MaxFiles, MaxEntrySize>>20))
		}
		if err := w.visit(name, depth, reason); err != nil {
			return err
		}
	}
	return nil
}

func (w *fileWalk) skips(name string) bool { return w.skip != nil && w.skip(name) }

func (w *fileWalk) visit(name string, depth int, reason Privacy) error {
	info, err := fs.Stat(w.entry.Catalog.FS, path.Join(w.entry.Dir, name))
	if err != nil {
		return w.entry.fileError(name, err)
	}
	if info.IsDir() {
		return w.walk(name, depth+1, reason)
	}
	data, err := w.entry.ReadFile(name)
	w.Files = append(w.Files, File{Path: name, Data: data, Executable: info.Mode()&0o100 != 0})
	w.size += len(data)
	return err
}

func isClutter(name string) bool {
	switch name {
	case ".git", ".DS_Store", "Thumbs.db", "__pycache__", ".venv":
		return true
	}
	return false
}
