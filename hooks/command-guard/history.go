package commandguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func (g *guard) gitHistory(c *shell.Command) *objection {
	if endpoint := deletedOnGitHub(c); len(endpoint) == 7 && endpoint[5] == "heads" && listed(endpoint[6], "main master") {
		return refuse("deletes "+endpoint[6]+" on the remote", "Leave the branch in place.")
	}
	git, ok := asGit(c)
	if !ok {
		return nil
	}
	if git.verb == "push" {
		return objectToPush(shell.Split(git.args, "-o --push-option --repo --receive-pack --exec"))
	}
	const leaveIt = "Leave it to git gc, which waits until nothing can be needed again."
	args := shell.Split(git.args, "--expire --expire-unreachable")
	immediate := func(flags ...string) bool {
		return slices.ContainsFunc(args.Values(flags...), func(w shell.Word) bool { return isNow(w.Text) })
	}
	switch git.verb {
	case "filter-branch", "filter-repo":
		if !args.Has("--analyze", "--version") {
			return refuse("rewrites every commit", "Undo the change in a new commit, with git revert or git rm --cached.")
		}
	case "reflog":
		if !args.Has("-n") && (args.Operand(0) == "drop" || args.Operand(0) == "expire" && immediate("--expire", "--expire-unreachable")) {
			return refuse("erases the reflog, by which lost commits are found again", leaveIt)
		}
	case "gc":
		if immediate("--prune") || slices.ContainsFunc(git.settings, expiresNow) {
			return refuse("deletes unreachable commits at once", "Run git gc without that setting.")
		}
	case "prune":
		if !args.Has("-n") && (!args.Has("--expire") || immediate("--expire")) {
			return refuse("deletes unreachable commits at once", leaveIt)
		}
	}
	return nil
}

func isNow(date string) bool { return listed(date, "now all") || strings.HasPrefix(date, "0") }

func expiresNow(setting shell.Word) bool {
	name, date, _ := strings.Cut(strings.ToLower(setting.Text), "=")
	return listed(name, "gc.pruneexpire gc.reflogexpire gc.reflogexpireunreachable") && isNow(date)
}

func objectToPush(args shell.Arguments) *objection {
	const lease = "Push a feature branch with --force-with-lease, or rebase on the remote branch and push without force."
	if args.Has("-n") {
		return nil
	}
	if args.Has("-f", "--force") || hasLong(args, "--mirror") {
		return refuse("overwrites whatever others have pushed", lease)
	}
	var question *objection
	for _, refspec := range args.Operands {
		source, branch, mapped := strings.Cut(refspec.Text, ":")
		if !mapped {
			branch = source
		}
		trunk := listed(strings.TrimPrefix(strings.TrimPrefix(branch, "refs/"), "heads/"), "main master")
		switch {
		case strings.HasPrefix(source, "+"):
			return refuse("overwrites whatever others have pushed", lease)
		case trunk && (source == "" || args.Has("-d") || hasLong(args, "--delete")):
			return refuse("deletes "+branch+" on the remote", "Leave the branch in place.")
		case trunk && args.Has("--force-with-lease"):
			question = doubt("rewrites "+branch+", on which others build", "git revert undoes a commit without rewriting.")
		}
	}
	return question
}
