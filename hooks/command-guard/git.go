package commandguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// A gitCall is a run of git, with its global options applied.
type gitCall struct {
	// command has the working directory that -C and --work-tree lead to.
	command  shell.Command
	verb     string
	args     []shell.Word
	settings []shell.Word
}

func asGit(c *shell.Command) (gitCall, bool) {
	// git-filter-repo is also run as a program of its own, and as a Python module.
	if verb, ok := strings.CutPrefix(strings.ReplaceAll(c.Name(), "_", "-"), "git-"); ok {
		return gitCall{command: *c, verb: verb, args: c.Args}, true
	} else if c.Name() != "git" {
		return gitCall{}, false
	}
	global := shell.SplitLeading(c.Args, "-C -c --git-dir --work-tree --namespace --config-env")
	git := gitCall{command: *c, verb: global.Operand(0), args: afterFirst(global.Operands), settings: global.Values("-c")}
	for _, dir := range global.Values("-C", "--work-tree") {
		git.command.Dir = git.command.Path(dir)
	}
	return git, true
}

// asClean takes an rm of all that git ls-files --others prints for the git clean that it amounts to.
func asClean(rm *shell.Command) (gitCall, bool) {
	for _, arg := range rm.Args {
		if !isOnlyGap(arg) || arg.Gaps[0].From == nil {
			continue
		}
		git, _ := asGit(arg.Gaps[0].From)
		if args := shell.Split(git.args, ""); git.verb == "ls-files" && args.Has("-o", "--others") && !args.Has("-i", "--ignored") && len(args.Operands) == 0 {
			return gitCall{command: git.command, verb: "clean", args: []shell.Word{{Text: "-f"}}}, true
		}
	}
	return gitCall{}, false
}

// sets reports whether -c gives a setting, written in lower case as name=value.
func (git gitCall) sets(setting string) bool {
	return slices.ContainsFunc(git.settings, func(w shell.Word) bool { return strings.EqualFold(w.Text, setting) })
}

func (g *guard) gitDiscard(c *shell.Command) *objection {
	git, ok := asGit(c)
	if c.Name() == "rm" {
		git, ok = asClean(c)
	}
	if !ok {
		return nil
	}
	if o := git.discards(); o != nil && !g.inScratchClone(git) {
		return o
	}
	return nil
}

func (git gitCall) discards() *objection {
	const stashFirst = "Run git stash push first, which keeps the changes and leaves a clean tree."
	const stashFiles = "Run git stash push -- <paths> instead, which keeps a copy, or undo your own edits with Edit."
	args := shell.Split(git.args, "-b -B -c -C --orphan -s --source -e --exclude --pathspec-from-file")
	forced := args.Has("-f", "--discard-changes") || hasLong(args, "--force")
	// Taking one side of a conflict replaces only what git itself wrote, and -p asks for each change.
	keeps := args.Has("--ours", "--theirs", "-2", "-3", "--conflict", "-p", "--patch")
	switch git.verb {
	case "reset":
		if hasLong(args, "--hard") {
			return refuse("throws away uncommitted changes", stashFirst+" To move the branch, use git reset --keep.")
		}
	case "checkout", "switch":
		if forced {
			return refuse("throws away uncommitted changes", stashFirst+" Then switch without force.")
		}
		if git.verb == "checkout" && !keeps && git.checksOutFiles(args) {
			return refuse("overwrites uncommitted changes in those files", stashFiles)
		}
	case "restore":
		if !keeps && (args.Has("-W") || hasLong(args, "--worktree") || !args.Has("-S") && !hasLong(args, "--staged")) {
			return refuse("overwrites uncommitted changes in those files", stashFiles)
		}
	case "checkout-index", "read-tree":
		if forced && !args.Has("--prefix") || args.Has("--reset") && args.Has("-u") {
			return refuse("throws away uncommitted changes", stashFirst)
		}
	case "clean":
		if args.Has("-n", "-i", "--interactive") || !forced && !git.sets("clean.requireforce=false") {
			return nil
		}
		if args.Has("-X") {
			return doubt("deletes ignored files, which may include .env and local settings", "List them with git clean -nX.")
		}
		return refuse("deletes untracked files, of which git has no copy",
			"List them with git clean -n and delete yours by name, or keep them with git stash push -u.")
	case "rm":
		if forced && !args.Has("--cached", "-n") && slices.ContainsFunc(args.Operands, func(w shell.Word) bool { return listed(w.Text, ". ./ *") }) {
			return refuse("deletes every tracked file, with its uncommitted changes", "Without -f, git rm refuses when work would be lost.")
		}
	case "submodule":
		if args.Operand(0) == "deinit" && forced {
			return doubt("throws away uncommitted changes in the submodule", "Without force, git refuses when work would be lost.")
		}
	case "stash", "update-ref":
		dropsEntries := git.verb == "stash" && listed(args.Operand(0), "drop clear")
		deletesRef := args.Has("-d") && args.Operand(0) == "refs/stash"
		if dropsEntries || deletesRef {
			return refuse("deletes stashed work", "Leave the stash, or use git stash pop, which drops it only once it is applied.")
		}
	case "worktree":
		if args.Operand(0) == "remove" && forced {
			return refuse("deletes a worktree with its uncommitted changes", "Commit or stash there, then remove it without force.")
		}
	}
	return nil
}

// inScratchClone reports whether git works on a repository of its own in the temp directory.
func (g *guard) inScratchClone(git gitCall) bool {
	dirs := g.targets(&git.command, shell.Word{Text: "./"}, asName)
	if len(dirs) != 1 || dirs[0].remote || g.where().zoneOf(dirs[0].path) != inTemp {
		return false
	}
	repository, ok := sdk.FindRepository(dirs[0].path)
	return !ok || g.where().zoneOf(realPath(repository.CommonDir)) == inTemp && realPath(repository.CommonDir) != g.where().gitDir
}
