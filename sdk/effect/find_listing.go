package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// searches returns what find takes an action on.
func (s *simulation) searches(c *shell.Command, f *findCall, action string) []search {
	var found []search
	for _, root := range f.roots {
		for _, t := range s.targets(c, root) {
			printed := (&step{simulation: s, c: c}).printedAs(root, t)
			switch at := s.tree.find(t.path, f.followsRoots); {
			case t.remote:
				if !f.pick(action, "", printed).takesAnyName(true) {
					continue
				}
				t.sweeps = t.path
			case t.pick != nil: // where it starts is not known, so only names tell
				byName := f.pick(action, "", ".")
				t.sweeps = ""
				t.pick = &pick{generated: byName.generated, match: func(below string, isFolder bool) answer {
					return min(maybe, byName.match(below[strings.LastIndexByte(below, '/')+1:], isFolder))
				}}
			case at.node().form != link:
				t.path, t.pick, t.sweeps = at.path, f.pick(action, at.path, printed), ""
				if len(f.names) == 1 {
					t.spelled = join(at.path, f.names[0])
				}
			default:
				continue
			}
			found = append(found, search{t, printed})
		}
	}
	return found
}

// findListing returns what find prints, or what it gives the command at hand where it starts that.
func (s *simulation) findListing(c *shell.Command) (listing, bool) {
	f, action := parseFind(c), "-print"
	for launched := s.command; launched != nil; launched = launched.Launcher {
		if launched.Launcher == c {
			action = launched.Program.Text
		}
	}
	if !slices.Contains(f.actions, action) {
		action = f.actions[0] // a program that prints some of what it is given
		list := listing{searches: s.searches(c, f, action)}
		return list.filtered(func(string) answer { return maybe }), action != "-printf" && action != "-ls"
	}
	return listing{searches: s.searches(c, f, action)}, true
}

// findsOutputs are the actions that write their list to a file.
var findsOutputs = []string{"-fprint", "-fprint0", "-fprintf", "-fls"}

func findActs(s *step) {
	for i, arg := range s.c.Args {
		if slices.Contains(findsOutputs, arg.Text) && i+1 < len(s.c.Args) {
			s.overwriteNamed(s.c.Args[i+1])
		}
	}
	if !hasWord(s.c.Args, "-delete") {
		return
	}
	if f := parseFind(s.c); slices.Contains(f.actions, "-delete") {
		for _, found := range s.searches(s.c, f, "-delete") {
			s.remove(found.target, found.remote)
		}
	}
}
