// Package logfile is the machinery of package journal, which documents it. It stands apart so that
// the runner, which journal imports, can keep its decision log in the same way.
package logfile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// DefaultMaxSize is in bytes.
const DefaultMaxSize = 8 << 20

// A File is a log or a piece of state.
type File struct {
	Path    string
	MaxSize int64
	// Project and Repository are those that the file lies in, if any. They decide how it is kept
	// out of git.
	Project    string
	Repository Repository
}

// A Repository is a git worktree, and the .git folder that it shares with the others.
type Repository struct {
	Root, CommonDir string
}

// ID returns a short, stable name for whatever its parts identify together.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// edit creates the file if need be, and keeps other writers out while change runs.
func (f *File) edit(change func(*os.File) error) error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	if err := f.hideFromGit(); err != nil {
		return err
	}
	return withLock(f.Path, os.O_RDWR|os.O_CREATE, change)
}

// withLock opens a file and waits for its lock, which the system frees if the process dies.
// Files are changed in place, never renamed, so that all who wait hold the same one.
func withLock(path string, flag int, use func(*os.File) error) error {
	file, err := openRegular(path, flag)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := lock(file); err != nil {
		return &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	if err := use(file); err != nil {
		return err
	}
	return file.Close()
}

// openRegular refuses a link, by which a cloned repository could aim a write at another file,
// and a pipe, on which it would wait for ever.
func openRegular(path string, flag int) (*os.File, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s must be a regular file, not a link or a folder", path)
	}
	return os.OpenFile(path, flag, 0o600)
}

// readTail returns at most the last limit bytes of a file, and the offset of the first.
func readTail(file *os.File, limit int64) (tail []byte, offset int64, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	offset = max(info.Size()-limit, 0)
	tail = make([]byte, info.Size()-offset)
	_, err = file.ReadAt(tail, offset)
	return tail, offset, err
}

// replaceFrom makes data the file's content from an offset on.
func replaceFrom(file *os.File, offset int64, data []byte) error {
	if _, err := file.WriteAt(data, offset); err != nil {
		return err
	}
	return file.Truncate(offset + int64(len(data)))
}
