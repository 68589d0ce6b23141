package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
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

// A patchedFile is one file's part of a patch.
type patchedFile struct {
	heading, path string
	movedTo       string
	hunks         []*hunk
}

// A hunk holds some lines as they were, and as they will be.
type hunk struct {
	before, after strings.Builder
}

// patchCalls returns the calls with which Claude Code would do what a patch does: a Write for a new
// file, an Edit for each hunk, and rm for a file that goes. Once the patch is applied, each file
// has one call, so that a formatter runs on it once.
func patchCalls(patch string, applied bool) ([]call, error) {
	var calls []call
	for _, file := range readPatch(patch) {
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

func readPatch(patch string) []*patchedFile {
	var files []*patchedFile
	var current *patchedFile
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
func readHeading(line string) (*patchedFile, bool) {
	for _, heading := range [...]string{addHeading, updateHeading, deleteHeading} {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), heading); ok {
			return &patchedFile{heading: heading, path: strings.TrimSpace(path), hunks: []*hunk{{}}}, true
		}
	}
	return nil, false
}

func (f *patchedFile) read(line string) {
	current := f.hunks[len(f.hunks)-1]
	if path, ok := strings.CutPrefix(strings.TrimSpace(line), moveHeading); ok {
		f.movedTo = strings.TrimSpace(path)
		return
	}
	switch line[0] {
	case '@':
		if current.before.Len()+current.after.Len() > 0 {
			f.hunks = append(f.hunks, &hunk{})
		}
	case '+':
		current.after.WriteString(line[1:])
	case '-':
		current.before.WriteString(line[1:])
	case ' ', '\r', '\n': // an unchanged line, which has no space if it is empty
		current.before.WriteString(strings.TrimPrefix(line, " "))
		current.after.WriteString(strings.TrimPrefix(line, " "))
	}
}

func (f *patchedFile) calls() []call {
	if f.heading == deleteHeading {
		return []call{removal(f.path)}
	}
	var calls []call
	var written strings.Builder
	for _, h := range f.hunks {
		written.WriteString(h.after.String())
		if f.heading == updateHeading {
			calls = append(calls, call{tool: "Edit", input: object{
				"file_path":  marshal(f.path),
				"old_string": marshal(h.before.String()),
				"new_string": marshal(h.after.String()),
			}})
		}
	}
	if f.heading == addHeading || f.movedTo != "" {
		calls = append(calls, call{tool: "Write", input: object{
			"file_path": marshal(cmp.Or(f.movedTo, f.path)),
			"content":   marshal(written.String()),
		}})
	}
	return calls
}

// removal stands for a tool that deletes a file, since Claude Code has none.
func removal(path string) call {
	quoted := "'" + strings.ReplaceAll(filepath.ToSlash(path), "'", `'\''`) + "'"
	return call{tool: "Bash", input: object{"command": marshal("rm -- " + quoted)}}
}
