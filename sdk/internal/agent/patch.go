package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/escapes"
)

// The headings of the apply_patch format, which Codex and Copilot share.
const (
	addHeading    = "*** Add File:"
	updateHeading = "*** Update File:"
	deleteHeading = "*** Delete File:"
	moveHeading   = "*** Move to:"
)

// A PatchedFile is one file's part of a patch.
type PatchedFile struct {
	Path, MovedTo  string
	Added, Deleted bool
	Hunks          []*Hunk
}

// A Hunk holds some lines as they were, and as they will be.
type Hunk struct {
	Before, After strings.Builder
}

// patchOf returns the patch of a call that applies one. Codex has a tool of its own for that, and Copilot
// reports an Edit whose input is the patch, bare or as the only argument.
func patchOf(event object) (patch string, ok bool) {
	input := event.object(toolInput)
	switch event.text(toolName) {
	case agents.CodexPatch:
		return input.text("command"), true
	case "Edit":
		patch = cmp.Or(event.text(toolInput), input.text("input"), input.text("patch"))
	}
	return patch, patch != ""
}

// patchCalls returns the calls with which Claude Code would do what a patch does: a Write for a new
// file, an Edit for each hunk, and one command for all the files that go. Once the patch is applied,
// each file has one call, so that a formatter runs on it once.
func patchCalls(patch string, applied bool) ([]call, error) {
	files := ReadPatch(patch)
	if len(files) == 0 {
		return nil, errors.New("the patch names no file")
	}
	var calls []call
	parts := 0
	for _, file := range files {
		changes := file.changes()
		if applied && len(changes) > 1 {
			changes = changes[len(changes)-1:]
		}
		calls = append(calls, changes...)
		parts += len(file.Hunks)
	}
	if parts > maxCalls {
		return nil, fmt.Errorf("the patch has over %d files and hunks", maxCalls)
	}
	if line := deletesAndMoves(files); line != "" {
		calls = append(calls, command(line))
	}
	return calls, nil
}

// deletesAndMoves returns one line for the whole patch, so that one saved copy holds all that it destroys.
func deletesAndMoves(files []*PatchedFile) string {
	var deleted, commands []string
	for _, file := range files {
		if file.Deleted {
			deleted = append(deleted, file.Path)
		} else if file.MovedTo != "" {
			commands = append(commands, "mv -- "+quoted(file.Path)+" "+quoted(file.MovedTo))
		}
	}
	if len(deleted) > 0 {
		commands = slices.Insert(commands, 0, removal(deleted...))
	}
	return strings.Join(commands, "; ")
}

// ReadPatch returns the files that a patch names.
func ReadPatch(patch string) []*PatchedFile {
	var files []*PatchedFile
	var current *PatchedFile
	for line := range strings.Lines(patch) {
		if file, ok := readHeading(line); ok {
			files, current = append(files, file), file
		} else if current != nil {
			current.read(line)
		}
	}
	return files
}

// readHeading allows spaces around a heading, as Codex does.
func readHeading(line string) (*PatchedFile, bool) {
	for _, heading := range [...]string{addHeading, updateHeading, deleteHeading} {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), heading); ok {
			file := &PatchedFile{Path: strings.TrimSpace(path), Hunks: []*Hunk{{}}}
			file.Added, file.Deleted = heading == addHeading, heading == deleteHeading
			return file, true
		}
	}
	return nil, false
}

func (f *PatchedFile) read(line string) {
	current := f.Hunks[len(f.Hunks)-1]
	if path, ok := strings.CutPrefix(strings.TrimSpace(line), moveHeading); ok {
		f.MovedTo = strings.TrimSpace(path)
		return
	}
	switch line[0] {
	case '@':
		if current.Before.Len()+current.After.Len() > 0 {
			f.Hunks = append(f.Hunks, &Hunk{})
		}
	case '+':
		current.After.WriteString(line[1:])
	case '-':
		current.Before.WriteString(line[1:])
	case ' ', '\r', '\n': // an unchanged line, which has no space if it is empty
		current.Before.WriteString(strings.TrimPrefix(line, " "))
		current.After.WriteString(strings.TrimPrefix(line, " "))
	}
}

// changes returns the calls that give the file its new text.
func (f *PatchedFile) changes() []call {
	if f.Deleted {
		return nil
	}
	var calls []call
	var written strings.Builder
	for _, h := range f.Hunks {
		written.WriteString(h.After.String())
		if !f.Added {
			calls = append(calls, call{tool: "Edit", input: object{
				"file_path":  marshal(f.Path),
				"old_string": marshal(h.Before.String()),
				"new_string": marshal(h.After.String()),
			}})
		}
	}
	if f.Added || f.MovedTo != "" {
		calls = append(calls, call{tool: "Write", input: object{
			"file_path": marshal(cmp.Or(f.MovedTo, f.Path)),
			"content":   marshal(written.String()),
		}})
	}
	return calls
}

// removal returns a command that stands for a tool that deletes files, since Claude Code has none.
func removal(paths ...string) string {
	words := []string{"rm", "--"}
	for _, path := range paths {
		words = append(words, quoted(path))
	}
	return strings.Join(words, " ")
}

func command(line string) call { return call{tool: "Bash", input: object{"command": marshal(line)}} }

func quoted(path string) string {
	return escapes.ForShell(filepath.ToSlash(path))
}
