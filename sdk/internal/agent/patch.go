package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rba/rba/internal/agents"
)

// maxPatchCalls bounds the files and hunks of a patch, each of which every hook is asked about.
const maxPatchCalls = 5000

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
// file, an Edit for each hunk, and rm or mv for a file that goes. Once the patch is applied, each
// file has one call, so that a formatter runs on it once.
func patchCalls(patch string, applied bool) ([]call, error) {
	var calls []call
	for _, file := range ReadPatch(patch) {
		ofFile := file.calls()
		if applied {
			ofFile = ofFile[len(ofFile)-1:]
		}
		calls = append(calls, ofFile...)
	}
	switch {
	case len(calls) == 0:
		return nil, errors.New("the patch names no file")
	case len(calls) > maxPatchCalls:
		return nil, fmt.Errorf("the patch has over %d files and hunks", maxPatchCalls)
	}
	return calls, nil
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

func (f *PatchedFile) calls() []call {
	if f.Deleted {
		return []call{removal(f.Path)}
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
	if f.MovedTo != "" {
		calls = append(calls, command("mv -- "+quoted(f.Path)+" "+quoted(f.MovedTo)))
	}
	if f.Added || f.MovedTo != "" {
		calls = append(calls, call{tool: "Write", input: object{
			"file_path": marshal(cmp.Or(f.MovedTo, f.Path)),
			"content":   marshal(written.String()),
		}})
	}
	return calls
}

// removal stands for a tool that deletes a file, since Claude Code has none.
func removal(path string) call { return command("rm -- " + quoted(path)) }

func command(line string) call { return call{tool: "Bash", input: object{"command": marshal(line)}} }

func quoted(path string) string {
	return "'" + strings.ReplaceAll(filepath.ToSlash(path), "'", `'\''`) + "'"
}
