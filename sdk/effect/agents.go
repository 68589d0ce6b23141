package effect

import (
	"path"
	"strings"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk/internal/agent"
	"github.com/rba/rba/sdk/shell"
)

// agentPatchActs is for the apply_patch that Codex puts on the PATH. Only a line that runs nothing else
// raises an event for the patch itself.
func agentPatchActs(s *step) {
	patch := s.c.Stdin
	if len(s.args.Operands) > 0 {
		patch = s.args.Operands[0]
	}
	for _, file := range agent.ReadPatch(patch.Text) {
		var changed patchedFile
		for _, h := range file.Hunks {
			changed.hunks = append(changed.hunks, hunk{before: []string{h.Before.String()}, after: []string{h.After.String()}})
		}
		for _, t := range s.targets(s.c, plain(file.Path)) {
			switch {
			case file.Deleted:
				s.remove(t, false)
			case file.Added:
				s.overwrite(t, fixedText(plain(file.Hunks[0].After.String())))
			default:
				s.edit(t, func(old content) content {
					return old.changed(func(text string) (string, bool) { return changed.applied(text, patch.Known()) })
				})
			}
		}
		if file.MovedTo != "" {
			s.transfer(transfer{moves: true}, s.allTargets(s.c, []shell.Word{plain(file.Path)}), s.targets(s.c, plain(file.MovedTo)))
		}
	}
}

// isAgentsNotes covers the plans, memories and temporary files of the agent that makes the call.
func (c *Call) isAgentsNotes(name string) bool {
	a := agents.Named(c.event.Agent())
	if a == nil {
		return false
	}
	folder := a.UserFolder(c.event.Home(), c.event.Getenv)
	rest, ok := c.below(c.realPath(folder), name)
	if folder == "" || !ok {
		return false
	}
	names := strings.Split(rest, "/")
	for _, pattern := range a.Notes {
		depth := min(len(names), strings.Count(pattern, "/")+1)
		if matched, _ := path.Match(pattern, strings.Join(names[:depth], "/")); matched {
			return true
		}
	}
	return false
}
