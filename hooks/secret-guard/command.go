package secretguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// judgeCommand refuses a literal secret, where a request would be scrubbed, because a command with a mask in it is broken.
func (g guard) judgeCommand() sdk.Verdict {
	line := g.ToolInput.Command
	if found := secret.Find(line); len(found) > 0 {
		return sdk.Refuse("secret-guard: this command holds %s, which would end up in logs and in the process list. "+
			`Have the user put the value in an environment variable or a git-ignored file, and refer to it, as in "$API_TOKEN".`, describe(found))
	}
	script, err := shell.ParseEvent(g.Event)
	if err != nil {
		return sdk.Fail(err)
	}
	if secret.CountMasks(line) > 0 && !onlySearches(script) {
		return sdk.Refuse("secret-guard: this command holds a [masked:...] placeholder, in place of a real value that you were not shown. " +
			"Using it would fail, and writing it would destroy that value. Refer to the variable or the file that holds it.")
	}
	if g.firstExposed(script.Commands) == "" {
		return sdk.Pass()
	}
	if file := g.firstExposed(g.commandsThatPrint(script)); file != "" {
		return g.askBeforeShowing(file)
	}
	return sdk.Pass()
}

// firstExposed returns a file of secrets that one of the commands would print, or "".
func (g guard) firstExposed(commands []*shell.Command) string {
	for _, command := range commands {
		for _, file := range printedFiles(command) {
			if g.exposes(file) {
				return file
			}
		}
	}
	return ""
}

// commandsThatPrint leaves out the commands whose output Claude never sees, as in
// export $(cat .env) or cat .env | wc -l. It pipes the whole line into one more command, and
// follows that command's input back to its sources.
func (g guard) commandsThatPrint(script shell.Script) (printing []*shell.Command) {
	piped, err := shell.Parse("{\n"+g.ToolInput.Command+"\n} | cat", shell.Start{Dir: g.Cwd, Home: g.Home()})
	if err != nil || len(piped.Unparsed) > 0 || len(piped.Commands) == 0 {
		return script.Commands
	}
	seen := map[*shell.Command]bool{nil: true}
	for gaps := slices.Clone(piped.Commands[len(piped.Commands)-1].Stdin.Gaps); len(gaps) > 0; gaps = gaps[1:] {
		if source := gaps[0].From; !seen[source] {
			seen[source], printing = true, append(printing, source)
			if _, prints := printedArguments(source); prints || !oneOf(source.Name(), summarisers) {
				gaps = append(gaps, source.Stdin.Gaps...)
			}
		}
	}
	// What arrives by < has no source to follow.
	for _, command := range script.Commands {
		if slices.ContainsFunc(command.Redirects, isInput) && !writesFile(command) {
			printing = append(printing, command)
		}
	}
	return printing
}

// summarisers are the programs that can read a file of secrets and print none.
const summarisers = "wc grep rg cut sed sha1sum sha256sum shasum md5sum md5"

func isInput(r shell.Redirect) bool { return r.Mode == shell.Read }

func onlySearches(script shell.Script) bool {
	return len(script.Unparsed) == 0 && !slices.ContainsFunc(script.Commands, func(c *shell.Command) bool {
		return writesFile(c) || !oneOf(c.Name(), "cd grep rg head wc")
	})
}

func writesFile(c *shell.Command) bool {
	return slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return !isInput(r) && r.File.Text != "/dev/null" })
}

func oneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
