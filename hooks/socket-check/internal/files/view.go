// Package files reads files as a command would find them. A hook runs before the whole line, so
// what earlier commands on the line would write is laid over the disk.
package files

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/textfile"
)

// This package's errors finish a sentence that starts with a file's name.
var (
	// ErrChanged is the error for a file whose text only running the line would tell.
	ErrChanged    = errors.New("is changed by this call in a way that only running it would tell")
	errUnreadable = errors.New("cannot be read as UTF-8 text")
)

// Gap stands in a text for what only running would tell.
const Gap = "${UNKNOWN}"

// A Write is a change that a call would make to a file, or to the files in a folder.
type Write struct {
	// Path is absolute, with links followed.
	Path string
	// After returns the text that the write leaves in a file, and false for one that it leaves alone.
	// The error is [ErrChanged], or [fs.ErrNotExist] for a file that is gone.
	After func(file string) (text string, changed bool, err error)

	// texts keeps what After has worked out, which may have taken git or other files.
	texts map[string]outcome
}

type outcome struct {
	text string
	err  error
}

// Replacing returns the write that gives a file a new text, or one that an error keeps from us.
func Replacing(path, text string, err error) Write {
	path = sdk.RealPath(path)
	return Write{Path: path, After: func(file string) (string, bool, error) { return text, file == path, err }}
}

// A View is the disk after some writes. Its zero value is the disk as it is.
type View struct{ writes []Write }

// Add lays a write over the view.
func (v *View) Add(write Write) {
	write.texts = map[string]outcome{}
	v.writes = append(v.writes, write)
}

// With returns another view, which has one more write.
func (v View) With(write Write) View {
	v.writes = slices.Clip(v.writes)
	v.Add(write)
	return v
}

// Writes counts what has been laid over the disk.
func (v View) Writes() int { return len(v.writes) }

// Read returns a file's text. The error for a missing one is [fs.ErrNotExist]. With [ErrChanged] comes
// as much of the text as is known, with [Gap] for each part that is not.
func (v View) Read(path string) (string, error) {
	if text, changed, err := v.written(path); changed {
		return Normalized(text), err
	}
	return readDisk(path)
}

// Exists reports whether there is such a file, even one that cannot be read.
func (v View) Exists(path string) bool {
	if _, changed, err := v.written(path); changed {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return isFile(path)
}

func (v View) written(path string) (text string, changed bool, err error) {
	if len(v.writes) > 0 {
		path = sdk.RealPath(path)
	}
	for _, write := range slices.Backward(v.writes) {
		if known, ok := write.texts[path]; ok {
			return known.text, true, known.err
		}
		if text, changed, err = write.After(path); changed {
			write.texts[path] = outcome{text, err}
			break
		}
	}
	return text, changed, err
}

// isFile is false for the null device, a pipe and a folder.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func readDisk(path string) (string, error) {
	if !isFile(path) {
		return "", fs.ErrNotExist
	}
	text, err := textfile.Read(path)
	if err != nil {
		return "", errUnreadable
	}
	return text, nil
}

// Normalized returns text as [View.Read] would: with no byte order mark, and lines that end in \n.
func Normalized(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}
