package effect

import (
	"context"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/porcelain"
)

// A statusEntry is a file, or a whole folder, that is not as git has committed it.
type statusEntry struct {
	path  string
	state state
	// mode and object are those of a staged version that differs from both the commit and the file.
	mode, object string
}

// A knownStatus is an answer that git has given. Without pathspecs, it is about the whole tree.
type knownStatus struct {
	root      string
	pathspecs []string
	states    state
	entries   []statusEntry
}

// maxPathspecs is how many paths git is asked about by name. It compares each file with each of them.
const maxPathspecs = 24

// pathspecsFor names real paths of a repository to git, or folders above them where they are many.
func (s system) pathspecsFor(root string, paths []string) []string {
	paths = slices.Clone(paths)
	for {
		slices.Sort(paths)
		paths = slices.Compact(paths)
		if len(paths) == 0 || s.within(paths[0], root) {
			return nil
		}
		if len(paths) <= maxPathspecs {
			break
		}
		deepest := depthOf(slices.MaxFunc(paths, func(a, b string) int { return depthOf(a) - depthOf(b) }))
		for i, name := range paths {
			if depthOf(name) == deepest {
				paths[i] = s.parent(name)
			}
		}
	}
	magic := ":(literal)"
	if s.CaseBlind {
		magic = ":(literal,icase)"
	}
	for i, name := range paths {
		below, _ := s.below(root, name)
		paths[i] = magic + below
	}
	return append([]string{"--"}, paths...)
}

// status lists what is at or below the paths and is in one of the wanted states, and perhaps more.
func (c *Call) status(ctx context.Context, root string, paths []string, wanted state) ([]statusEntry, error) {
	pathspecs := c.pathspecsFor(root, paths)
	for _, known := range c.statuses {
		coversPaths := known.pathspecs == nil || slices.Equal(known.pathspecs, pathspecs)
		if known.root == root && coversPaths && wanted&^known.states == 0 {
			return known.entries, nil
		}
	}
	ask := c.askStatus
	if wanted == untracked && len(c.gitSteps) == 0 && pathspecs == nil { // a step could make a tracked file untracked
		ask = c.askUntracked
	}
	entries, err := ask(ctx, root, pathspecs, wanted)
	if err == nil {
		c.statuses = append(c.statuses, knownStatus{root, pathspecs, wanted, entries})
	}
	return entries, err
}

// askUntracked first has git list the names that it does not track, which spares it a look at every file that it does.
func (s system) askUntracked(ctx context.Context, root string, _ []string, wanted state) ([]statusEntry, error) {
	out, err := porcelain.Run(ctx, root, "ls-files", "-z", "--others", "--directory", "--exclude-standard")
	if err != nil || out == "" {
		return nil, err
	}
	var paths []string
	for _, name := range filesIn(root, out) {
		paths = append(paths, s.clean(name))
	}
	return s.askStatus(ctx, root, s.pathspecsFor(root, paths), wanted)
}

func (s system) askStatus(ctx context.Context, root string, pathspecs []string, wanted state) ([]statusEntry, error) {
	args := []string{"status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=no"}
	if wanted&(untracked|ignored) != 0 {
		args = append(args[:len(args)-1], "--untracked-files=normal", "--ignored=matching")
	}
	hidden := make(chan []statusEntry, 1)
	go func() { hidden <- hiddenFromStatus(ctx, root, pathspecs, wanted) }()
	out, err := porcelain.Run(ctx, root, append(args, pathspecs...)...)
	var entries []statusEntry
	for _, line := range porcelain.Parse(out) {
		entry := statusEntry{path: join(root, strings.TrimSuffix(line.Path, "/")), state: stateOf(line)}
		if entry.state&(staged|added) != 0 && line.Tree != '.' && line.Index != 'D' {
			entry.mode, entry.object = line.Mode, line.Object
		}
		entries = append(entries, entry)
	}
	return slices.Clip(append(entries, <-hidden...)), err
}

func stateOf(line porcelain.Entry) state {
	var st state
	switch {
	case line.Kind == '?':
		return untracked
	case line.Kind == '!':
		return ignored
	case line.Kind == 'u':
		return conflicted
	case line.Index == 'A':
		st = added
	case line.Index != '.':
		st = staged
	}
	if line.Tree != '.' {
		st |= unstaged
	}
	return st
}

// hiddenFromStatus lists the files whose changes git has been told to overlook, as is done for local settings.
func hiddenFromStatus(ctx context.Context, root string, pathspecs []string, wanted state) []statusEntry {
	if wanted&unstaged == 0 || !porcelain.MayOverlookFiles(root) {
		return nil
	}
	args := append([]string{"ls-files", "-v", "-z"}, pathspecs...)
	out, _ := porcelain.Run(ctx, root, args...) // status reports the failure
	var entries []statusEntry
	for line := range strings.SplitSeq(out, "\x00") {
		if len(line) > 2 && strings.IndexByte("hSs", line[0]) >= 0 && existsToday(join(root, line[2:])) {
			entries = append(entries, statusEntry{path: join(root, line[2:]), state: unstaged})
		}
	}
	return entries
}

// differences lists the files in which the index and a commit differ. With onlyMissing, they are
// those that the index lacks.
func (s system) differences(ctx context.Context, scope *gitScope, path string, onlyMissing bool) ([]string, error) {
	args := []string{"diff-index", "--cached", "--name-only", "-z", "--no-renames"}
	if onlyMissing {
		args = append(args, "--diff-filter=D")
	}
	args = append(args, scope.revision)
	pathspecs := s.pathspecsFor(scope.root, []string{path})
	if pathspecs == nil {
		pathspecs = []string{"--"}
	}
	out, err := porcelain.Run(ctx, scope.root, append(args, pathspecs...)...)
	return filesIn(scope.root, out), err
}

func filesIn(root, names string) []string {
	var files []string
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		files = append(files, join(root, name))
	}
	return files
}
