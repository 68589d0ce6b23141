// Package journal keeps a hook's logs and state.
//
// Hooks run in parallel, and one event may reach two copies of a hook. So every write holds a lock,
// and a log takes each event once. Files stay bounded, only their owner can read them, git ignores
// them, and no symbolic link leads them out of the project.
//
// To keep a file out of git, the package names it in a .gitignore of its own in the same folder.
// In the project's root, or beside a .gitignore of the user's, it uses .git/info/exclude instead.
// A hook should declare both among its side effects.
//
// The package does not mask secrets: pass text through secret.MaskForLog first.
package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rba/rba/sdk"
)

// Dir is the project's folder for logs and state that need no other home.
const Dir = ".claude/logs"

// DefaultMaxSize is a file's MaxSize unless the hook sets another.
const DefaultMaxSize = 8 << 20

// A File is a log ([File.Append], [Amend], [File.AppendText]) or a piece of state ([Load], [Update]).
type File struct {
	// Path is absolute.
	Path string
	// MaxSize is in bytes. A log that reaches it moves, as from tools.jsonl to tools.1.jsonl, in
	// place of what was there. State that would pass it is refused.
	MaxSize int64

	root string
}

// Open returns the file at a path, as [sdk.Event.Locate] reads it. The first write creates it.
func Open(e *sdk.Event, path sdk.Path) (*File, error) {
	located, err := e.Locate(path)
	if err != nil {
		return nil, err
	}
	return &File{Path: located, MaxSize: DefaultMaxSize, root: e.Root()}, nil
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
