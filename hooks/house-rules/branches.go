package houserules

import (
	"slices"
	"strings"

	"github.com/rba/rba/internal/wildcard"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

func (j judge) branches(r rule) []breach {
	if len(r.Push)+len(r.Commit) == 0 {
		return nil
	}
	// Finding the branches starts git, so it is done once for all rules.
	all := sdk.Shared(j.event, func(e *sdk.Event) []effect.Branch { return j.call.Branches(e.Context()) })
	var breaches []breach
	for _, branch := range all {
		deed, patterns := "commit to", r.Commit
		if branch.Pushed {
			deed, patterns = "push to", r.Push
		}
		fits := func(pattern string) bool { return mayFit(pattern, branch.Name) }
		if slices.ContainsFunc(patterns, fits) && j.isProjects(branch) && !j.event.Excepts(r.Name, branch.Name.Text) {
			breaches = append(breaches, breach{
				deed: deed, object: branch.Name.Text, subject: branch.Command.String(), unsure: !branch.Name.Known(),
			})
		}
	}
	return breaches
}

// mayFit holds a name with gaps to its start alone: feature/$TOPIC cannot be main, but $BRANCH can.
func mayFit(pattern string, name shell.Word) bool {
	if name.Known() {
		return wildcard.Match(pattern, name.Text)
	}
	known := name.Text[:name.Gaps[0].Start]
	fixed, _, hasStar := strings.Cut(pattern, "*")
	if hasStar && strings.HasPrefix(known, fixed) {
		return true
	}
	return strings.HasPrefix(fixed, known)
}

// isProjects is false for a branch of some other repository, such as a test's in a temp folder.
func (j judge) isProjects(branch effect.Branch) bool {
	if branch.Repository == "" {
		return j.call.Zone(branch.Command.Dir.Text) == effect.Project || !branch.Command.Dir.Known()
	}
	theirs, _ := sdk.FindRepository(branch.Repository)
	ours, inRepository := sdk.FindRepository(j.event.Root())
	if !inRepository { // the project is a folder of several repositories
		return j.call.Zone(branch.Repository) == effect.Project
	}
	return theirs.SharesHistory(ours)
}
