package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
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
