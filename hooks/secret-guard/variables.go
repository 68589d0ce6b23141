package secretguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// judgePrintedVariable treats a variable from a file of secrets as it does that file. One from the
// environment is left to masking, where that is sure to find it.
func (g *guard) judgePrintedVariable(source effect.Source) sdk.Verdict {
	found := g.loadedSecrets(source)
	if len(found) == 0 {
		found = g.inheritedSecrets(source)
		if len(found) == 0 {
			return sdk.Pass()
		}
		if isWhole := source.Route < effect.Fields; isWhole && g.willBeMasked() {
			return sdk.Pass()
		}
	}
	v := sdk.Ask("secret-guard: this would show Claude %s, or a part of it. To learn whether a variable is set, "+
		`use [ -n "$NAME" ] && echo set, or print its length with ${#NAME}.`, describe(found))
	return v.About(variableRule, "")
}

// loadedSecrets returns those that a source has from the files of secrets which the line loads.
func (g *guard) loadedSecrets(source effect.Source) (found []secret.Match) {
	for _, file := range g.loadedFiles() {
		for _, f := range g.secretsInFile(file) {
			isAmongAll := source.Variable == effect.AllVariables && source.MayShow(f.line)
			isSetThere := strings.HasPrefix(strings.TrimPrefix(f.line, "export "), source.Variable+"=")
			if f.Name == source.Variable || isSetThere || isAmongAll {
				found = append(found, f.Match)
			}
		}
	}
	return found
}

// dotenvLaunchers give their command the variables of .env.
var dotenvLaunchers = []string{"dotenv", "dotenv-cli", "dotenvx", "env-cmd", "foreman", "honcho"}

// loadedFiles takes any file of secrets that the line reads to become variables, since there are many
// ways to that: source, export $(cat), eval and a loop.
func (g *guard) loadedFiles() (files []string) {
	call := effect.Of(g.Event)
	for _, read := range call.Effects {
		if read.Kind == effect.Read && !read.Picked && g.kindOf(read.Spelled) != secret.OtherFile {
			files = append(files, read.Path)
		}
	}
	for _, c := range call.Commands {
		for _, name := range filesLoadedBy(c) {
			if file, ok := call.PathOf(c, name); ok {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// filesLoadedBy returns those that a program itself makes variables of.
func filesLoadedBy(c *shell.Command) []shell.Word {
	usual := shell.Word{Text: ".env"}
	if slices.Contains(dotenvLaunchers, c.Name()) {
		return append(c.Arguments().Values("-e", "-f", "--file", "--env-file"), usual)
	}
	files := c.Arguments().Values("--env-file")
	code, hasCode := c.Code()
	loadsUsual := c.Name() == "bun" || strings.Contains(strings.ToLower(code.Text), "dotenv")
	if hasCode && loadsUsual {
		files = append(files, usual)
	}
	return files
}

// inheritedSecrets returns those that a source has from the environment. The shell may have variables
// that the hook has not, so a part of one counts by its name alone.
func (g *guard) inheritedSecrets(source effect.Source) (found []secret.Match) {
	names := []string{source.Variable}
	if source.Variable == effect.AllVariables {
		names = variableNames()
	}
	for _, name := range names {
		value := g.Getenv(name)
		isSecret := len(secret.ValuesOfVariable(name, value)) > 0 && source.MayShow(name+"="+value)
		mayBeSecret := value == "" && source.Variable == name && source.Route >= effect.Fields && secret.IsVariableName(name)
		if (isSecret || mayBeSecret) && !g.allowsName(name) {
			found = append(found, secret.Match{Name: name})
		}
	}
	return found
}
