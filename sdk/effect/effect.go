package effect

import (
	"context"
	"strconv"

	"github.com/rba/rba/sdk/shell"
)

// An Effect is one thing that a call would do to a file, or to the files in a folder.
type Effect struct {
	Kind Kind
	// Path is where it would really happen, with links followed as the program follows them. It
	// starts with ~ or an unknown part only on another machine.
	Path string
	// Spelled is the path as the call names it, made absolute. For a pick it is the pattern, if any.
	Spelled string
	// Recursive is true where a folder is taken with all that it holds.
	Recursive bool
	// Picked is true where Path is a folder of whose files the command takes some, as find does.
	Picked bool
	// Guessed is true where the call does not say which files it takes, as in xargs rm after an
	// unknown program, or after a cd that may fail. Path is then what the command could reach.
	Guessed bool
	// Sweeps is the folder whose files are taken whatever their names, or "". It is Path for rm -r
	// and git restore of a folder, and the folder above for rm -r *.
	Sweeps string
	// IfEmpty names a variable that the line never sets. The effect happens if that is empty.
	IfEmpty string
	// Exists reports whether something is at Path when the command starts. Made is true where the
	// call itself makes Path or a folder above it.
	Exists, Made bool
	// Replaces is true for a write that takes no heed of what a file holds: every Overwrite, and a
	// Create by the same means.
	Replaces bool
	// From is the file or folder that is copied or moved to Path, or "". For a read, it is the
	// original of a copy that the line has made.
	From string
	// Total is true for a discard that takes in the whole of a working tree, or of the project.
	Total bool
	// Command is nil for a file tool.
	Command *shell.Command

	call   *Call
	index  int
	remote bool
	pick   *pick
	// maybe is true where the command may also leave the path alone.
	maybe bool
	// originals are the files of today that the effect destroys.
	originals []original
	// isPrecaution is true where those are only worth a copy as a precaution.
	isPrecaution bool
	// companion is the effect without whose losses this one has none worth a copy.
	companion *Effect
	content   content
	// written is the text that a redirect or tee adds to a file.
	written *shell.Word
	// prints reports whether the command's output has the text that it reads, and searches narrow a tool's.
	prints   func() bool
	searches []lineSearch
	git      *gitScope
}

// A Kind is what an effect does.
type Kind int

const (
	// Read takes a file's text, to print, copy or run it.
	Read Kind = iota
	// Create makes a file, a link or a copy of a folder where there is none.
	Create
	// MakeFolder makes an empty folder, a clone or a worktree.
	MakeFolder
	// Edit changes a file in the light of what it holds: Edit, Write, sed -i, >>.
	Edit
	// Overwrite replaces a file unseen: >, cp, curl -o, tar -x.
	Overwrite
	// Delete removes a file or folder.
	Delete
	// Move takes a file away from Path. Another effect has it as its From.
	Move
	// ChangeMode changes a file's permissions or owner.
	ChangeMode
	// Discard has git put back an earlier version, or drop what it does not track. Stashing is a
	// discard that loses nothing.
	Discard
	// Stage is git add, and Commit is git commit. [Effect.Files] lists what they take in.
	Stage
	Commit
)

var kindNames = [...]string{
	"read", "create", "make folder", "edit", "overwrite", "delete", "move", "change mode", "discard", "stage", "commit",
}

func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// Writes reports whether the kind puts something in a file.
func (k Kind) Writes() bool { return k == Create || k == Edit || k == Overwrite }

// Changes reports whether the kind leaves a file with other text than it had, or gone.
func (k Kind) Changes() bool { return k.Writes() || k == Delete || k == Move || k == Discard }

// Destroys reports whether the effect does away with files that are there today, be it under another
// name that the line has given them. [Call.Losses] tells whether that matters.
func (e *Effect) Destroys() bool { return len(e.originals) > 0 || e.Kind == Discard }

// Zone tells where Path lies.
func (e *Effect) Zone() Zone {
	if e.remote {
		return Remote
	}
	return e.call.Zone(e.Path)
}

// Covers reports whether the effect may take the file at a real path, going by names and not by
// what git makes of the file.
func (e *Effect) Covers(file string) bool { return e.takes(file) != no }

// Surely is like [Effect.Covers], but false where only running would tell.
func (e *Effect) Surely(file string) bool { return e.takes(file) == yes }

// After returns the text that a file would have after the effect, with gaps for what only running
// would tell, and false where nothing is known. A file that is gone has no text. For a stage
// or a commit, it is the text that git would take.
func (e *Effect) After(ctx context.Context, file string) (shell.Word, bool) {
	switch {
	case e.Kind == Delete, e.Kind == Move:
		return shell.Word{}, true
	case e.Kind == Stage, e.Kind == Commit:
		return e.recorded(ctx, file)
	case e.Kind == Discard && e.git != nil:
		return e.git.restored(ctx, e.call, file)
	}
	below, _ := e.call.below(e.Path, file)
	return e.content.text(below)
}

// takes is like Covers, and tells how sure that is.
func (e *Effect) takes(file string) answer {
	rest, ok := e.call.below(e.Path, file)
	var result answer
	switch {
	case !ok:
	case e.pick != nil:
		result = e.pick.takes(rest, e.Recursive)
	case rest == "" || e.Recursive:
		result = yes
	}
	if e.maybe || e.Guessed {
		return min(result, maybe)
	}
	return result
}
