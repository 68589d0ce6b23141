// Package saved keeps copies of files that a tool call is about to destroy. command-guard links it
// to make them, and rba to put them back.
//
// A copy is a folder of plain files, so that it can be taken back without rba:
//
//	ID/files/PATH       a file of the project
//	ID/elsewhere/PATH   a file outside it, by its whole path
//	ID/staged/...       what was staged for a file, where that was other text
//	ID/copy.json        when and why it was made
//	ID/files.json       each file's path and mode
package saved

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rba/rba/sdk"
)

// The limits of one copy.
const (
	MaxBytes = 100 << 20
	MaxFiles = 10_000
)

// The limits of all of a user's copies. Past them, the oldest go, and precautions before any other.
const (
	MaxAge        = 14 * 24 * time.Hour
	MaxStoreBytes = 1 << 30
	MaxCopies     = 500
)

// Format rises with any change that an earlier rba would misread.
const Format = 1

const (
	headerName = "copy.json"
	listName   = "files.json"
	// partPrefix starts the name of a copy that is being made, or whose maker was killed.
	partPrefix = ".part-"
)

// A Store is the folder of one user's copies.
type Store struct{ Dir string }

// Open returns the user's store, and makes nothing. It lies in their state folder, unless that is in
// the project, where git clean would reach it.
func Open(state, home, project string) (Store, error) {
	if !filepath.IsAbs(state) || sdk.Within(project, sdk.RealPath(state)) {
		state = filepath.Join(home, ".local", "state")
	}
	if !filepath.IsAbs(state) {
		return Store{}, errors.New("there is no home folder to keep copies in")
	}
	return Store{filepath.Join(state, "rba", "saved")}, nil
}

// StateVariable names the user's state folder.
const StateVariable = "XDG_STATE_HOME"

// A Copy is what was saved before one call.
type Copy struct {
	Format int       `json:"format"`
	ID     string    `json:"id"`
	Time   time.Time `json:"time"`
	// Project is a real path. Repository is the .git folder that its worktrees share, if it has one.
	Project    Path `json:"project"`
	Repository Path `json:"repository,omitempty"`
	// Command is the one that would destroy the files, with its secrets masked.
	Command string `json:"command"`
	// Call is the ID of the tool call, and Transcript the file that tells how it ended.
	Call       string `json:"call,omitempty"`
	Transcript string `json:"transcript,omitempty"`
	// Saver tells apart the installs of a guard that runs in several scopes.
	Saver string `json:"saver,omitempty"`
	// Deletes are the paths that the call removes. What git has of them is not in the copy.
	Deletes []Path `json:"deletes,omitempty"`
	// Precaution is true where the call is unlikely to destroy any of the files, or they are a tool's output.
	Precaution bool `json:"precaution,omitempty"`
	// ByUndo is true for a copy of what rba undo replaced, and Restored once it has put this one back.
	ByUndo   bool  `json:"byUndo,omitempty"`
	Restored bool  `json:"restored,omitempty"`
	Files    int   `json:"files"`
	Bytes    int64 `json:"bytes"`
}

// A File is one in a copy.
type File struct {
	// Path is where it belongs.
	Path Path        `json:"path"`
	Mode fs.FileMode `json:"mode"`
	// FolderModes are those of the folders above it, nearest first, as far as the last that is not 0755.
	FolderModes []fs.FileMode `json:"folderModes,omitempty"`
	// Deleted is true where the call removes the file, and false where it replaces it.
	Deleted bool `json:"deleted,omitempty"`
	// Unsure is true where the call may also leave it alone.
	Unsure bool `json:"unsure,omitempty"`
	// Staged is true where the call unstages it too.
	Staged bool `json:"staged,omitempty"`
	// IndexMode is git's mode for a staged version, which is not the file of the working tree.
	IndexMode string `json:"indexMode,omitempty"`
	// Text is that of a staged version, on its way into a copy.
	Text []byte `json:"-"`
}

// A Path is any bytes. JSON holds only UTF-8, so other bytes and the percent sign are written as in a URL.
type Path string

// MarshalText implements [encoding.TextMarshaler].
func (p Path) MarshalText() ([]byte, error) {
	var text []byte
	for rest := string(p); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '%' || (r == utf8.RuneError && size == 1) {
			text = fmt.Appendf(text, "%%%02X", rest[0])
		} else {
			text = append(text, rest[:size]...)
		}
		rest = rest[size:]
	}
	return text, nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. Package net/url could do this, but slows every hook's start.
func (p *Path) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), "%")
	for i, part := range parts[1:] {
		escaped, err := hex.DecodeString(part[:min(2, len(part))])
		if err != nil || len(escaped) == 0 {
			return fmt.Errorf("%q has a percent sign with no two hex digits after it", text)
		}
		parts[i+1] = string(escaped) + part[2:]
	}
	*p = Path(strings.Join(parts, ""))
	return nil
}

// Folder returns where a copy is kept.
func (s Store) Folder(c Copy) string { return filepath.Join(s.Dir, c.ID) }

// Place returns where one of a copy's files is kept.
func (s Store) Place(c Copy, f File) string { return filepath.Join(s.Folder(c), c.place(f)) }

func (c Copy) place(f File) string {
	volume := filepath.VolumeName(string(f.Path))
	place := filepath.Join("elsewhere", strings.TrimSuffix(volume, ":"), string(f.Path[len(volume):]))
	if below, err := filepath.Rel(string(c.Project), string(f.Path)); err == nil && filepath.IsLocal(below) {
		place = filepath.Join("files", below)
	}
	if f.IndexMode != "" {
		return filepath.Join("staged", place)
	}
	return place
}

// List returns the copies, the latest first. It passes over what it cannot read.
func (s Store) List() []Copy {
	var copies []Copy
	entries, _ := os.ReadDir(s.Dir) // there is none before the first copy
	for _, entry := range entries {
		var c Copy
		if readJSON(filepath.Join(s.Dir, entry.Name(), headerName), &c) == nil && c.ID == entry.Name() {
			copies = append(copies, c)
		}
	}
	slices.SortFunc(copies, func(a, b Copy) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.ID, b.ID)) })
	return copies
}

// Files returns what a copy holds.
func (s Store) Files(c Copy) ([]File, error) {
	if c.Format > Format {
		return nil, fmt.Errorf("copy %s was saved by a newer rba; update this one, or take the files from %s",
			c.ID, s.Folder(c))
	}
	var files []File
	if err := readJSON(filepath.Join(s.Folder(c), listName), &files); err != nil {
		return nil, fmt.Errorf("copy %s is damaged; take its files from %s: %w", c.ID, s.Folder(c), err)
	}
	return files, nil
}

// Update writes a copy's description anew.
func (s Store) Update(c Copy) error {
	temp, err := os.CreateTemp(s.Folder(c), partPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(temp.Close(), writeJSON(temp.Name(), c)); err != nil {
		return err
	}
	return os.Rename(temp.Name(), filepath.Join(s.Folder(c), headerName))
}

// Prune removes the copies that are past the store's limits, and what killed processes have left.
func (s Store) Prune() {
	var total int64
	listed := map[string]bool{}
	for i, c := range byWorth(s.List()) {
		total, listed[c.ID] = total+c.Bytes, true
		isSurplus := i >= MaxCopies || (total > MaxStoreBytes && i > 0)
		if isSurplus || time.Since(c.Time) > MaxAge {
			s.remove(c.ID)
		}
	}
	entries, _ := os.ReadDir(s.Dir) // nothing is lost if nothing is removed
	for _, entry := range entries {
		if listed[entry.Name()] || !entry.IsDir() {
			continue
		}
		limit := MaxAge
		if strings.HasPrefix(entry.Name(), partPrefix) {
			limit = maxPartAge
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > limit {
			s.remove(entry.Name())
		}
	}
}

// byWorth moves the precautions to the end, unless one is the latest copy of all.
func byWorth(copies []Copy) []Copy {
	slices.SortStableFunc(copies[min(1, len(copies)):], func(a, b Copy) int {
		switch {
		case a.Precaution == b.Precaution:
			return 0
		case a.Precaution:
			return 1
		}
		return -1
	})
	return copies
}

// maxPartAge is far longer than a hook may run.
const maxPartAge = 10 * time.Minute

// remove leaves what it cannot remove to the next time.
func (s Store) remove(name string) {
	_ = os.Remove(filepath.Join(s.Dir, name, headerName)) // first, so that a part of a copy is never listed
	_ = os.RemoveAll(filepath.Join(s.Dir, name))
}

func readJSON(name string, value any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

func writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(name, append(data, '\n'), 0o600)
}
