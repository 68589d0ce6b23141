package commandguard

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// switches are the programs that turn hooks off. Each listed subcommand does.
var switches = shell.Programs{
	{
		Names: []string{"rba"}, Valued: []string{"--project", "--scope", "--agent", "--subfolders"},
		Subcommands: shell.Programs{{Names: []string{"disable"}}, {Names: []string{"uninstall", "remove", "rm"}}},
	},
	{
		Names: []string{"claude"}, Valued: []string{"-s", "--scope"},
		Subcommands: shell.Programs{{Names: []string{"plugin", "plugins"}, Subcommands: shell.Programs{
			{Names: []string{"disable"}}, {Names: []string{"uninstall", "remove"}},
			{Names: []string{"marketplace"}, Subcommands: shell.Programs{{Names: []string{"remove", "rm"}}}},
		}}},
	},
}

func (g *guard) switchesOff(c *shell.Command) *objection {
	name, words := c.Name(), c.Args
	if name == "go" && len(words) > 1 && words[0].Text == "run" { // go run ./cmd/rba, or a version of it
		name, _, _ = strings.Cut(path.Base(words[1].Text), "@")
		words = words[2:]
	}
	program := switches.Find(name)
	if program == nil || c.Place != shell.Local {
		return nil
	}
	args := program.Split(words)
	if name == "rba" && g.narrowsSubfolders(args) {
		return doubt("takes installed hooks out of subfolders", onlyTheUser)
	}
	verbs := []string{"disable", "uninstall", "remove"}
	if len(args.Subcommand) == 0 || !slices.Contains(verbs, args.Subcommand[len(args.Subcommand)-1]) {
		return nil
	}
	project, _ := args.Value("--project")
	scope, _ := args.Value("--scope")
	project.Text = cmp.Or(project.Text, ".")
	if args.Has("--dry-run", "-h", "--help") || (name == "rba" && scope.Text != "user" && g.IsScratch(c, project)) {
		return nil
	}
	return doubt("turns off installed hooks", onlyTheUser)
}
