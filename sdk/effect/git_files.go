package effect

import (
	"context"
	"slices"

	"github.com/rba/rba/sdk/internal/porcelain"
	"github.com/rba/rba/sdk/shell"
)

// gitFiles yields the files below top that git would take for the effect.
func (e *Effect) gitFiles(ctx context.Context, top string, yield func(string, error) bool) error {
	if e.git.states == 0 || !e.call.within(e.git.root, top) {
		return nil
	}
	entries, err := e.call.status(ctx, e.git.root, []string{top}, e.call.statesToAsk(e))
	if err != nil {
		return err
	}
	if e.git.revision != "" && e.git.revision != "HEAD" && !e.git.revisionUnknown {
		files, _ := e.call.differences(ctx, e.git, top, false) // with no such commit, git does nothing
		for _, file := range files {
			entries = append(entries, statusEntry{path: file, state: staged})
		}
	}
	listed := map[string]bool{}
	for _, entry := range entries {
		listed[entry.path] = true
	}
	yielded, stopped := map[string]bool{}, false
	for _, entry := range entries {
		offer := func(file string) {
			h := e.call.historyOf(file, entry.state, e)
			if e.Kind == Stage || e.Kind == Commit { // git rm --cached .env; git commit does not commit it
				h.state = h.meant
			}
			if e.Kind == Stage && e.isUnstagedLater(file) {
				return
			}
			if h.state&e.git.states != 0 && h.kept != yes && e.Covers(file) && e.call.within(top, file) && !yielded[file] {
				yielded[file], stopped = true, !yield(file, nil)
			}
		}
		if entry.state&tracked != 0 {
			offer(entry.path)
		} else if entry.state&e.call.statesToAsk(e) != 0 {
			err = walk(ctx, entry.path, func(name string, isFolder bool) direction {
				if (listed[name] && name != entry.path) || !e.call.overlap(top, name) || (isFolder && isClone(name)) {
					return skip
				}
				if !isFolder {
					offer(name)
				}
				if stopped {
					return stop
				}
				return descend
			})
		}
		if stopped || err != nil {
			break
		}
	}
	return err
}

// statesToAsk returns the states of today from which a file can come to be taken by an effect.
func (c *Call) statesToAsk(e *Effect) state {
	if e.git == nil {
		return anyState
	}
	wanted := e.git.states
	if e.git.revisionUnknown {
		wanted |= untracked
	}
	for _, step := range c.gitSteps {
		if step.index < e.index && step.action == staging {
			wanted |= step.git.states
		}
	}
	return wanted
}

// restored returns a file as git would put it back. One that git has no version of is gone.
func (scope *gitScope) restored(ctx context.Context, c *Call, file string) (shell.Word, bool) {
	below, ok := c.below(scope.root, file)
	if !ok || scope.revisionUnknown {
		return shell.Word{}, false
	}
	revision := scope.revision
	if scope.stashes {
		revision = "HEAD"
	}
	text, _ := porcelain.Run(ctx, scope.root, "cat-file", "blob", revision+":"+below)
	return plain(decode([]byte(text))), true
}

// isUnstagedLater knows git add -A && git reset .env. A commit between the two is an effect of its own.
func (e *Effect) isUnstagedLater(file string) bool {
	return slices.ContainsFunc(e.call.gitSteps, func(step gitStep) bool {
		undoes := step.action == unstaging || step.action == untracking
		return undoes && step.index > e.index && step.Surely(file)
	})
}
