package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// History returns the harm that a command would do to git's history, here or on a remote, or nil.
func History(c *shell.Command, around Surroundings) *Harm { return find(c, around, historyTools) }

var historyTools = []tool{
	{
		names: list{"git"},
		hazards: []hazard{
			{at: subcommand{{"push"}}, with: list{"-n"}},
			{at: subcommand{{"push"}}, with: list{"-f", "--force", "--mirror"}, harm: &forcesPush},
			{at: subcommand{{"push"}}, judge: pushesRefs},
			{at: subcommand{{"filter-branch", "filter-repo"}}, unless: list{"--analyze", "--version"}, harm: &rewritesAll},
			{at: subcommand{{"reflog"}, {"drop"}}, harm: &erasesReflog},
			{at: subcommand{{"reflog"}, {"expire"}}, unless: list{"-n"}, when: expiresNow, harm: &erasesReflog},
			{at: subcommand{{"gc"}}, when: expiresNow, harm: &prunesNow},
			{at: subcommand{{"prune"}}, unless: list{"-n", "--expire"}, harm: &prunesNow},
			{at: subcommand{{"prune"}}, unless: list{"-n"}, when: expiresNow, harm: &prunesNow},
		},
	},
	{
		names:   list{"git-filter-repo", "git_filter_repo", "git-filter-branch", "bfg"},
		hazards: []hazard{{unless: list{"--analyze", "--version"}, harm: &rewritesAll}},
	},
	{
		names: list{"gh"}, flags: &forgeFlags,
		hazards: []hazard{
			{at: subcommand{{"repo"}, {"sync"}}, with: list{"--force"}, harm: &resetsFork},
			{at: subcommand{{"api"}}, judge: requestToHistory},
		},
	},
	{names: httpClients, flags: &httpFlags, hazards: []hazard{{judge: requestToHistory}}},
}

const leaveToGC = "Leave it to a plain git gc, which waits until nothing can be needed again."

var (
	forcesPush = Harm{
		Does:    "overwrites whatever others have pushed",
		Instead: "Push a feature branch with --force-with-lease, or rebase on the remote branch and push without force.",
	}
	deletesTrunk  = Harm{Does: "deletes the remote's main branch", Instead: "Leave the branch in place."}
	rewritesTrunk = Harm{
		Does:       "rewrites the main branch, on which others build",
		Instead:    "git revert undoes a commit without rewriting.",
		OftenMeant: true,
	}
	prunesRemote = Harm{
		Does:       "deletes the remote's branches that this clone lacks",
		Instead:    "Delete single branches by name.",
		OftenMeant: true,
	}
	resetsFork = Harm{
		Does:       "drops the branch's commits that its source lacks",
		Instead:    "Without --force, it stops where commits would be lost.",
		OftenMeant: true,
	}
	rewritesAll = Harm{
		Does:    "rewrites every commit",
		Instead: "Undo the change in a new commit, with git revert or git rm --cached.",
	}
	erasesReflog = Harm{Does: "erases the reflog, by which lost commits are found again", Instead: leaveToGC}
	prunesNow    = Harm{Does: "deletes unreachable commits at once", Instead: leaveToGC}
)

func pushesRefs(c *call) *Harm {
	var question *Harm
	for _, refspec := range c.rest {
		source, branch, mapped := strings.Cut(refspec.Text, ":")
		if !mapped {
			branch = source
		}
		branch = strings.TrimPrefix(strings.TrimPrefix(branch, "refs/"), "heads/")
		isTrunk := branch == "main" || branch == "master"
		isDeleted := source == "" || c.args.Has("-d", "--delete")
		switch {
		case strings.HasPrefix(source, "+"):
			return &forcesPush
		case isTrunk && isDeleted:
			return &deletesTrunk
		case isTrunk && c.args.Has("--force-with-lease"):
			question = &rewritesTrunk
		case branch == "*" && c.args.Has("--prune"):
			question = &prunesRemote
		}
	}
	if c.args.Has("--prune") && c.args.Has("--all", "--branches") {
		return &prunesRemote
	}
	return question
}

// expiresNow looks at the flags, and at the settings that git -c gives.
func expiresNow(c *call) bool {
	var dates list
	for _, date := range c.args.Values("--expire", "--expire-unreachable", "--prune") {
		dates = append(dates, date.Text)
	}
	for _, setting := range c.args.Global().Values("-c") {
		name, date, _ := strings.Cut(strings.ToLower(setting.Text), "=")
		if slices.Contains(list{"gc.pruneexpire", "gc.reflogexpire", "gc.reflogexpireunreachable"}, name) {
			dates = append(dates, date)
		}
	}
	return slices.ContainsFunc(dates, func(date string) bool {
		return date == "now" || date == "all" || strings.HasPrefix(date, "0")
	})
}
