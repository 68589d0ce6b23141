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
// The package does not mask secrets: pass text through e.Secrets().MaskForLog first.
package journal

import (
	"path/filepath"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/internal/logfile"
)

// Dir is the project's folder for logs and state that need no other home.
const Dir = places.ProjectLogs

// DefaultMaxSize is a file's MaxSize unless the hook sets another.
const DefaultMaxSize = logfile.DefaultMaxSize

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
func ID(parts ...string) string { return logfile.ID(parts...) }

// Append adds a record as a line of JSON, unless a recent line has the same id. The record must
// marshal to an object, which gains the field "id". An empty id is never a repeat.
func (f *File) Append(id string, record any) error { return f.file().Append(id, record) }

// AppendText adds lines of text, unless mark occurs among the recent ones. The mark is the part
// of the text that tells its event from any other. An empty mark is never a repeat.
func (f *File) AppendText(mark, text string) error { return f.file().AppendText(mark, text) }

// Amend changes the recent record that has an id, so that something that takes several events
// takes one line. If there is none, it changes a zero T and appends that.
func Amend[T any](f *File, id string, change func(record *T)) error {
	return logfile.Amend(f.file(), id, change)
}

// ReadLog returns all that is kept of the log at a path, oldest first. A missing log is empty.
func ReadLog(path string) ([]byte, error) { return logfile.ReadLog(path) }

// Rotated reports whether the log at a path has been full, so that its oldest lines may be gone.
func Rotated(path string) bool { return logfile.Rotated(path) }

// Load returns the state that [Update] stored. State is what a hook can do without, such as a
// cache, so a file that is missing or damaged reads as the zero T.
func Load[T any](f *File) (state T, err error) { return logfile.Load[T](f.file()) }

// Update loads the state, changes it and stores it as JSON, while other hooks wait. So keep change
// quick, and let it drop what has expired.
func Update[T any](f *File, change func(state *T)) error { return logfile.Update(f.file(), change) }

func (f *File) file() *logfile.File {
	repo, _ := sdk.FindRepository(filepath.Dir(f.Path))
	return &logfile.File{Path: f.Path, MaxSize: f.MaxSize, Project: f.root, Repository: logfile.Repository(repo)}
}
