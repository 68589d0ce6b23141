package effect

import (
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// git refuses to switch or merge over an untracked file, but silently replaces an ignored one, such as
// a .env that an old branch still tracks.

// Checkouts returns a discard for each commit that the call switches to or merges without force. It
// takes only the ignored files that the commit tracks. As a rule there are none, so these are not among
// the call's Effects. [Call.Losses] tells.
func (c *Call) Checkouts() []*Effect { return c.checkouts }

// noteCheckout writes down that git puts a commit's files in place.
func (g gitRun) noteCheckout(revision shell.Word) {
	if revision.Text == "-" {
		revision = plain("@{-1}")
	}
	canAsk := g.root != "" && revision.Known() && !strings.HasPrefix(revision.Text, "-")
	if !canAsk || g.supposing.holds() || g.args.Has("--no-overwrite-ignore") {
		return
	}
	c, ok := g.newChange(Discard, target{path: g.root}, false)
	if !ok || c.Made || c.Optional() {
		return
	}
	c.Recursive, c.maybe, c.index = true, true, len(g.Effects)
	c.git = &gitScope{root: g.root, states: ignored, revision: revision.Text, onlyInTheWay: true}
	c.originals = []original{{c.Path, c.Path}}
	g.checkouts = append(g.checkouts, c.Effect)
}

const upstream = "@{upstream}"

// gitPull goes by what was last fetched, which is all that can be known beforehand.
func gitPull(g gitRun) {
	g.fetched = true
	args := (*shell.Program)(nil).Split(afterFirst(g.args.Operands))
	if len(args.Operands) < 2 {
		g.noteCheckout(plain(upstream))
		return
	}
	g.noteCheckout(shell.Concat(args.Operands[0], plain("/"), args.Operands[1]))
}

// filesInTheWay returns a claim on each file of today that a checkout's commit has and the index lacks.
func (s *survey) filesInTheWay(cl claim) []claim {
	scope := *cl.git
	files, err := s.differences(s.ctx, &scope, cl.Path, true)
	if err != nil && hasBranch(scope.root, scope.revision) { // git makes the branch from origin's
		scope.revision = "origin/" + scope.revision
		files, _ = s.differences(s.ctx, &scope, cl.Path, true) // with no such commit, git does nothing
	}
	var claims []claim
	for _, file := range files {
		if existsToday(file) && s.makerBelow(scope.root, file) == person {
			cl.original = original{file, file}
			claims = append(claims, cl)
		}
	}
	return claims
}
