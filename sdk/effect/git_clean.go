package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func gitClean(g gitRun) {
	forces := len(g.args.Values("-f", "--force"))
	isUnforced := func(w shell.Word) bool { return strings.EqualFold(w.Text, "clean.requireForce=false") }
	if forces == 0 && !slices.ContainsFunc(g.args.Global().Values("-c"), isUnforced) {
		return
	}
	scope := gitScope{
		states: untracked, entersClones: forces > 1, sparesFolders: !g.args.Has("-d") && len(g.args.Operands) == 0,
	}
	var kept []string
	for _, glob := range g.args.Values("-e", "--exclude") {
		kept = append(kept, glob.Text)
	}
	switch {
	case g.args.Has("-X") && len(kept) == 0:
		scope.states = ignored
	case g.args.Has("-X"): // the globs then add to what is deleted
		scope.states, kept = ignored|untracked, nil
	case g.args.Has("-x"):
		scope.states |= ignored
	}
	targets := g.pathspecs(orHere(g.args.Operands))
	for i, t := range targets {
		if len(kept) > 0 && t.pick == nil && !t.remote {
			top, _ := g.below(g.root, g.clean(t.path))
			targets[i].pick = t.pick.and(func(below string, isFolder bool) answer {
				return answerOf(!isFolder && !fitsAnyGlob(kept, join(top, below)))
			})
		}
	}
	for _, e := range g.discard(targets, scope) {
		e.Total = e.Total && !g.args.Has("-X")
	}
}

// gitRm knows that without force, git itself refuses to remove a changed file.
func gitRm(g gitRun) {
	targets := g.pathspecs(g.args.Operands)
	if g.args.Has("--cached") {
		for _, e := range g.discard(targets, gitScope{dropsIndex: g.args.Has("-f", "--force")}) {
			g.gitSteps = append(g.gitSteps, gitStep{untracking, e})
		}
		return
	}
	if g.args.Has("-f", "--force") {
		g.discard(targets, gitScope{states: changed, dropsIndex: true, entersSubmodules: true})
	}
	for _, t := range targets {
		if c, ok := g.newChange(Delete, t, false); ok && !c.remote {
			c.Recursive, c.git = g.args.Has("-r"), &gitScope{root: g.root, states: tracked}
			g.record(c.Effect)
		}
	}
}
