package catalog

import (
	"io/fs"
	"os"
)

// A confined is a folder that no symbolic link leads out of. It holds nothing open between calls, so a catalog
// needs no closing, and Windows lets its folder be removed.
type confined string

func inRoot[T any](dir confined, name string, call func(fs.FS, string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return result, err
	}
	defer func() { _ = root.Close() }() // it was only read
	return call(root.FS(), name)
}

func (dir confined) Open(name string) (fs.File, error)          { return inRoot(dir, name, fs.FS.Open) }
func (dir confined) Stat(name string) (fs.FileInfo, error)      { return inRoot(dir, name, fs.Stat) }
func (dir confined) Lstat(name string) (fs.FileInfo, error)     { return inRoot(dir, name, fs.Lstat) }
func (dir confined) ReadDir(name string) ([]fs.DirEntry, error) { return inRoot(dir, name, fs.ReadDir) }
func (dir confined) ReadLink(name string) (string, error)       { return inRoot(dir, name, fs.ReadLink) }
