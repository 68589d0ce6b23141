package secretguard

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/hooks/secret-guard/internal/filter"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
)

// judgePrinted asks before a call would show Claude what masking may miss.
func (g *guard) judgePrinted() sdk.Verdict {
	call := effect.Of(g.Event)
	verdicts := []sdk.Verdict{sdk.Fail(call.Err)}
	for _, source := range call.Printed() {
		var v sdk.Verdict
		switch {
		case source.Read != nil:
			v = g.judgePrintedFile(source)
		case source.Route == effect.Handed:
		case source.Variable != "":
			v = g.judgePrintedVariable(source)
		default:
			v = g.judgePrintedStore(source)
		}
		if v.Decision != sdk.Passed {
			verdicts = append(verdicts, v)
		}
	}
	return sdk.All(verdicts...)
}

// willBeMasked reports whether the call's output is sure to be masked, at its source or afterwards.
func (g *guard) willBeMasked() bool {
	switch {
	case g.Agent() == "cursor": // it lets a hook replace only what an MCP tool returns
		return false
	case g.Agent() != "claude": // the others let a hook replace the output of a failed command too
		return true
	case !g.RunsShell(), g.isFiltered():
		return true
	}
	return g.isInForeground() && !effect.Of(g.Event).MayFail()
}

type filtered bool

func (g *guard) isFiltered() bool {
	return bool(sdk.Shared(g.Event, func(e *sdk.Event) filtered { return filtered(filter.Covers(e)) }))
}

func (g *guard) judgePrintedFile(source effect.Source) sdk.Verdict {
	read := source.Read
	if file, ok := g.guardedFileNamed(read); ok {
		return g.askAboutFile(file)
	}
	if read.Zone() == effect.Remote {
		return sdk.Pass()
	}
	if read.Picked {
		for _, file := range g.filesOfSecretsTaken(read) {
			if read.SinglesOut(file) && g.mayShowSecrets(source, file) && !g.Excepts(readRule, g.shown(file)) {
				return g.askAboutFile(file)
			}
		}
	}
	for _, file := range g.filesPastMasking(source) {
		if found := g.unmasked(source, file); len(found) > 0 && !g.Excepts(inOutputRule, g.shown(file)) {
			v := sdk.Ask("secret-guard: %s holds %s, and this would show it to Claude in a way that cannot be masked. "+
				"Use the Read or Grep tool, whose output is masked.", g.shown(file), describe(found))
			return objection(v, inOutputRule, g.shown(file), g.allowing(file))
		}
	}
	return sdk.Pass()
}

func (g *guard) askAboutFile(file string) sdk.Verdict {
	v := sdk.Ask("secret-guard: %s is a file of secrets, and this would show it to Claude. Masking may miss some of "+
		"them. To learn which settings exist, read an example file or ask the user.", g.shown(file))
	return objection(v, readRule, g.shown(file), g.allowing(file))
}

// guardedFileNamed returns the file of secrets that a read names. A symbolic link counts under both its
// names, and a copy that the line has made under the original's.
func (g *guard) guardedFileNamed(read *effect.Effect) (string, bool) {
	if read.Zone() == effect.Remote { // nothing there can be looked at, so .env* counts as .env
		name := strings.TrimRight(read.Spelled, "*")
		return name, g.kindOf(name) >= secret.SecretsFile
	}
	if read.Picked { // as in cat "$HOME_OF_APP/.env"
		return read.Spelled, read.Guessed && g.kindOf(read.Spelled) >= secret.SecretsFile
	}
	for _, file := range slices.Compact([]string{read.From, read.Spelled, read.Path}) {
		if g.isGuarded(file) {
			return file, true
		}
	}
	return "", false
}

func (g *guard) mayShowSecrets(source effect.Source, file string) bool {
	found := g.secretsInFile(file)
	if len(found) == 0 {
		lines := strings.Split(effect.Of(g.Event).Text(file), "\n")
		return slices.ContainsFunc(lines, source.MayShow) && g.isGuarded(file)
	}
	return slices.ContainsFunc(found, func(f finding) bool { return source.MayShow(f.line) })
}

// filesOfSecretsTaken returns those among the files that a read picks, or takes with a folder.
func (g *guard) filesOfSecretsTaken(read *effect.Effect) []string {
	if !read.Picked && !read.Recursive {
		return nil
	}
	if read.Zone() != effect.Project {
		return slices.DeleteFunc(g.someFiles(read), func(file string) bool { return g.kindOf(file) == secret.OtherFile })
	}
	return slices.DeleteFunc(g.realProjectFiles(), func(file string) bool { return !g.takes(read, file) })
}

// takes leaves out a file that only may be among unknown ones, and one that is passed over for being ignored.
func (g *guard) takes(e *effect.Effect, file string) bool {
	if !e.Surely(file) && !e.SinglesOut(file) {
		return false
	}
	for _, err := range e.Files(g.Context(), file) {
		return err == nil
	}
	return false
}

// filesPastMasking returns the files of a read whose secrets may not be masked.
func (g *guard) filesPastMasking(source effect.Source) []string {
	read := source.Read
	isMany := read.Picked || read.Recursive
	keepsForm := source.Route <= effect.Lines
	if isMany { // to ask about each cut of a search's results would be to ask all day
		keepsForm = source.Route <= effect.Fields
	}
	switch {
	case source.Route == effect.Handed, keepsForm && g.willBeMasked() && !g.printsUTF16(read):
		return nil
	case read.Guessed:
		return g.filesOfSecretsTaken(read)
	case isMany:
		return append(g.filesOfSecretsTaken(read), g.someFiles(read)...)
	}
	return []string{read.Path}
}

// printsUTF16 reports whether Bash would print a file as PowerShell saves one, with a gap after each letter.
func (g *guard) printsUTF16(read *effect.Effect) bool {
	if info, err := os.Stat(read.Path); err != nil || !info.Mode().IsRegular() || g.ToolName != "Bash" {
		return false
	}
	file, err := os.Open(read.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	var mark [2]byte
	_, _ = file.Read(mark[:]) // a shorter file has none
	return string(mark[:]) == "\xff\xfe" || string(mark[:]) == "\xfe\xff"
}

// unmasked returns the secrets of a file that would reach Claude as they are.
func (g *guard) unmasked(source effect.Source, file string) []secret.Match {
	onlyFields := source.Route == effect.Fields && g.willBeMasked()
	return matchesOf(slices.DeleteFunc(g.secretsInFile(file), func(f finding) bool {
		staysKnown := onlyFields && !g.isCutFromItsName(f)
		return staysKnown || !source.MayShow(f.line)
	}))
}

// isCutFromItsName reports whether the command picks a secret out by the name which alone marks it as
// one, as jq -r .password does.
func (g *guard) isCutFromItsName(f finding) bool {
	before, _, _ := strings.Cut(f.line, f.value)
	words := strings.FieldsFunc(strings.ToLower(before), func(r rune) bool { return r < 'a' || r > 'z' })
	isNamed := len(words) > 0 && strings.Contains(strings.ToLower(g.ToolInput.Command), words[len(words)-1])
	return isNamed && len(g.masker().Find(f.value)) == 0
}

// someFiles returns the first files that a read takes. A search of a large tree is not worth the wait.
func (g *guard) someFiles(read *effect.Effect) (files []string) {
	const maxFiles, maxSize, patience = 1000, 2 << 20, 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(g.Context(), patience)
	defer cancel()
	size := int64(0)
	for file, err := range read.Files(ctx, "") {
		if err != nil || len(files) == maxFiles {
			break
		}
		if info, err := os.Stat(file); err == nil && size+info.Size() <= maxSize {
			files, size = append(files, file), size+info.Size()
		}
	}
	return files
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
