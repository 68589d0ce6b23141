package effect

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"

	"github.com/rba/rba/sdk"
)

// maxWalked is how many files and folders one search looks at.
const maxWalked = 500_000

// ErrTooMany is the error of a search that has come upon more than half a million files.
var ErrTooMany = errors.New("there are too many files to look through")

// A direction says how a walk goes on from a file or folder.
type direction int

const (
	descend direction = iota
	skip
	stop
)

// walk visits a path of today's disk and all below it, and follows no link.
func walk(ctx context.Context, top string, visit func(name string, isFolder bool) direction) error {
	info, err := os.Lstat(top)
	if err != nil {
		return nil //nolint:nilerr // what is not there holds nothing
	}
	walked, stopped := 0, false
	var at func(name string, mode fs.FileMode) error
	at = func(name string, mode fs.FileMode) error {
		walked++
		if walked > maxWalked {
			return ErrTooMany
		}
		next := visit(name, mode.IsDir())
		stopped = next == stop
		if next != descend || !mode.IsDir() {
			return nil
		}
		entries, _ := os.ReadDir(name) // nor can the command get at what is in it
		for _, entry := range entries {
			if err := at(join(name, entry.Name()), entry.Type()); err != nil || stopped {
				return err
			}
		}
		return ctx.Err()
	}
	return at(top, info.Mode())
}

func (p *pick) direction(below string, isFolder bool) direction {
	if isFolder && p.enters != nil && !p.enters(below) {
		return skip
	}
	return descend
}

// Files yields the files of today that the effect may take, at or below a real path, or all of them
// for "". It asks git which those are for a discard, a stage and a commit.
func (e *Effect) Files(ctx context.Context, within string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		top := e.Path
		if e.call.within(e.Path, within) {
			top = within
		}
		if e.remote || (within != "" && !e.call.within(within, top)) {
			return
		}
		e.load(ctx)
		var err error
		if e.git != nil && e.git.root != "" && e.git.states&clean == 0 {
			err = e.gitFiles(ctx, top, yield)
		} else {
			err = e.diskFiles(ctx, top, func(file string) bool { return yield(file, nil) })
		}
		if err != nil {
			yield("", err)
		}
	}
}

// load reports whether all is known of a pick that can be.
func (e *Effect) load(ctx context.Context) bool {
	return e.pick == nil || e.pick.load == nil || e.pick.load(ctx)
}

func (e *Effect) diskFiles(ctx context.Context, top string, yield func(string) bool) error {
	skipped := e.ignoredAndSkipped(ctx, top)
	return walk(ctx, top, func(name string, isFolder bool) direction {
		switch {
		case skipped[name], isFolder && !e.enters(name):
			return skip
		case !isFolder && e.Covers(name) && !yield(name):
			return stop
		}
		return descend
	})
}

// ignoredAndSkipped returns the paths that git ignores, where the command leaves those out, as ripgrep does.
func (e *Effect) ignoredAndSkipped(ctx context.Context, top string) map[string]bool {
	if e.pick == nil || e.pick.states == 0 || e.pick.states&ignored != 0 {
		return nil
	}
	repository, ok := sdk.FindRepository(top)
	if !ok {
		return nil
	}
	// Without git, nothing is left out.
	entries, _ := e.call.status(ctx, e.call.spell(repository.Root), []string{top}, ignored)
	skipped := map[string]bool{}
	for _, entry := range entries {
		switch {
		case entry.state != ignored || e.call.within(entry.path, e.Path): // what is named is searched all the same
		case e.call.within(entry.path, top):
			skipped[top] = true
		default:
			skipped[entry.path] = true
		}
	}
	return skipped
}

// enters reports whether the effect can take anything in a folder at or below its path.
func (e *Effect) enters(folder string) bool {
	if e.pick == nil {
		return e.Recursive
	}
	below, _ := e.call.below(e.Path, folder)
	if e.pick.direction(below, true) == descend {
		return true
	}
	return e.Recursive && e.pick.takes(join(below, anyName), true) != no
}
