package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// This file follows git into the other working trees of a repository: submodules and worktrees.

func gitSubmodule(g gitRun) {
	resets := g.args.Is("submodule", "deinit") || g.args.Is("submodule", "update")
	if !resets || !g.args.Has("-f", "--force") {
		return
	}
	for _, name := range g.submodulesOf(g.root) {
		named := func(t target) bool { return t.pick != nil || g.within(g.clean(t.path), name) }
		if len(g.args.Operands) > 0 && !slices.ContainsFunc(g.pathspecs(g.args.Operands), named) {
			continue
		}
		inner, scope := gitRun{g.step, target{path: name}, name}, gitScope{states: changed, dropsIndex: true}
		if g.args.Is("submodule", "deinit") {
			scope.states |= untracked | ignored
		}
		for _, e := range inner.discard(inner.everything(), scope) {
			e.Total = false // the command names it, as one folder of the project
		}
	}
}

// submodulesOf returns the folders of the submodules that are checked out.
func (s system) submodulesOf(root string) []string {
	if root == "" {
		return nil
	}
	var folders []string
	text, _ := readSmallFile(join(root, ".gitmodules"))
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		folder := s.clean(join(root, strings.Trim(strings.TrimSpace(value), `"`)))
		if strings.TrimSpace(key) == "path" && folder != root && existsToday(join(folder, ".git")) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func gitWorktree(g gitRun) {
	if len(g.args.Operands) == 0 {
		return
	}
	for _, t := range g.targets(g.c, g.args.Operands[0]) {
		switch {
		case g.args.Is("worktree", "add"):
			g.addWorktree(t)
		case g.args.Is("worktree", "remove"):
			g.removeWorktree(g.worktreeNamed(t), g.args.Has("-f", "--force"), false)
		}
	}
}

func (g gitRun) addWorktree(t target) {
	if t.pick != nil || t.remote {
		return
	}
	at := g.tree.find(t.path, true)
	// git takes only a folder that is new or empty.
	if len(g.tree.list(at.node())) == 0 && !g.supposing.holds() && g.Zone(g.dir.path) == Project {
		g.folders.worktrees = append(g.folders.worktrees, at.path)
	}
	g.makeRepository(t)
}

// worktreeNamed finds a worktree that is given by the last part of its path alone.
func (g gitRun) worktreeNamed(t target) target {
	repository, ok := sdk.FindRepository(g.root)
	if g.isThere(t) || !ok {
		return t
	}
	dotGit, _ := readSmallFile(join(repository.CommonDir, "worktrees/"+path.Base(t.path)+"/gitdir"))
	dotGit = strings.TrimSpace(dotGit)
	if g.isAbsolute(dotGit) {
		t.path = g.parent(g.clean(dotGit))
	}
	return t
}

// removeWorktree knows that git deletes ignored files even without force.
func (s *simulation) removeWorktree(t target, forced, withBranch bool) {
	g := gitRun{step: &step{simulation: s}, dir: t}
	if t.pick == nil && !t.remote {
		g.dir.path = s.tree.find(t.path, true).path
		if root, _ := s.repositoryOf(g.dir.path); s.same(root, g.dir.path) {
			g.root = root
		}
	}
	if forced {
		g.discard(g.everything(), gitScope{
			states: changed | untracked, dropsIndex: true, dropsBranch: withBranch, entersClones: true, entersSubmodules: true,
		})
	}
	for _, e := range g.discard(g.everything(), gitScope{states: ignored, entersClones: true}) {
		e.Total, e.git.unseen = false, false
	}
}
