package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/porcelain"
)

// This file finds the losses that lie in a repository, and not in its files: stashes and commits.

// surveyHistory finds the losses of an effect that are no files of today.
func (s *survey) surveyHistory(e *Effect) {
	lose := func(what Work) { s.losses = append(s.losses, Loss{Effect: e, What: what, Risk: Certain, Path: e.Path}) }
	if !e.Destroys() || e.Zone() == Scratch {
		return
	}
	if s.takesPoppedStash(e) {
		lose(Stash)
	}
	switch scope := e.git; {
	case scope == nil:
	case scope.unseen:
		lose(Unseen)
	case scope.dropped != "" && scope.root != "":
		if s.hasCommit(scope.root, scope.dropped) || s.stashesWork(e) {
			lose(Stash)
		}
	case scope.dropsBranch && s.hasOwnCommits(scope.root):
		lose(Commits)
	}
}

func (s *survey) hasCommit(root, name string) bool {
	_, err := porcelain.Run(s.ctx, root, "rev-parse", "--quiet", "--verify", "--end-of-options", name)
	return err == nil
}

// stashesWork reports whether the line has put something in a stash before an effect.
func (s *survey) stashesWork(e *Effect) bool {
	return slices.ContainsFunc(s.gitSteps, func(step gitStep) bool {
		if step.action != stashing || step.index > e.index {
			return false
		}
		for range step.Files(s.ctx, "") {
			return true
		}
		return false
	})
}

// takesPoppedStash reports whether an effect takes a file that an earlier git stash pop has changed.
func (s *survey) takesPoppedStash(e *Effect) bool {
	i := slices.IndexFunc(s.gitSteps, func(step gitStep) bool { return step.action == poppingOld && step.index < e.index })
	if i < 0 || s.gitSteps[i].git.root == "" || (e.git != nil && (e.git.stashes || e.git.states&unstaged == 0)) {
		return false
	}
	root := s.gitSteps[i].git.root
	if s.popped == nil {
		out, _ := porcelain.Run(s.ctx, root, "diff-tree", "-r", "--name-only", "-z", "refs/stash^", "refs/stash")
		s.popped = append([]string{}, filesIn(root, out)...) // with no stash, there are none
	}
	return slices.ContainsFunc(s.popped, func(file string) bool {
		return e.Covers(file) && s.historyOf(file, unstaged, e).kept == no
	})
}

// hasOwnCommits reports whether the current branch has commits that no other has.
func (s *survey) hasOwnCommits(root string) bool {
	branch, _ := porcelain.Run(s.ctx, root, "symbolic-ref", "--quiet", "--short", "HEAD")
	out, _ := porcelain.Run(s.ctx, root, "rev-list", "-1", "HEAD", "--not", "--exclude="+strings.TrimSpace(branch),
		"--branches", "--remotes", "--tags")
	return out != ""
}

// hasUnpushedCommits takes a clone that git cannot read to have some.
func (s *survey) hasUnpushedCommits(root string) bool {
	out, err := porcelain.Run(s.ctx, root, "rev-list", "-1", "--ignore-missing", "--branches", "HEAD", "refs/stash",
		"--not", "--remotes")
	return out != "" || err != nil
}
