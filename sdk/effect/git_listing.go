package effect

import (
	"github.com/rba/rba/sdk/shell"
)

// gitListing knows the subcommands that print one path a line.
func (s *simulation) gitListing(c *shell.Command) (listing, bool) {
	args := c.Arguments()
	var states state
	var pathspecs []shell.Word
	switch {
	case args.Is("ls-files") && !args.Has("-s", "--stage", "-t", "-v", "--full-name"):
		states, pathspecs = listedStates(args), args.Operands
	case args.Is("diff") && args.Has("--name-only"):
		states = tracked
		pathspecs, _ = args.AfterDashes()
	default:
		return listing{}, false
	}
	// A diff names any file that differs between its commits, and a filter only some.
	isRough := args.Is("diff") && (len(args.Operands) > len(pathspecs) || len(args.Flags) > 1)
	if args.Is("diff") && !isRough {
		states = changed
	}
	var list listing
	for _, g := range (&step{s, c, args}).gitRuns() {
		targets := g.pathspecs(orHere(pathspecs))
		if args.Is("diff") && len(pathspecs) == 0 {
			targets = g.everything()
		}
		for _, t := range targets {
			prefix, _ := s.below(g.dir.path, s.clean(t.path))
			t.pick = t.pick.and(func(_ string, isFolder bool) answer { return answerOf(!isFolder) })
			t.pick.states, t.maybe = states, t.maybe || isRough
			list.searches = append(list.searches, search{t, prefix})
		}
	}
	return list, true
}

func listedStates(args shell.Arguments) state {
	var states state
	if args.Has("-m", "--modified", "-u", "--unmerged", "-d", "--deleted") {
		states = unstaged | conflicted
	}
	switch {
	case !args.Has("-o", "--others"):
	case args.Has("-i", "--ignored"):
		states |= ignored
	case args.Has("--exclude-standard"):
		states |= untracked
	default:
		states |= untracked | ignored
	}
	if states == 0 || args.Has("-c", "--cached") {
		states |= tracked
	}
	return states
}
