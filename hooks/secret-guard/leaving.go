package secretguard

import (
	"cmp"
	"slices"

	"github.com/rba/rba/hooks/secret-guard/internal/stores"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/secret"
)

// judgeLeaving stops a line that would copy a secret to a tracked file, commit it, or upload it.
func (g *guard) judgeLeaving() sdk.Verdict {
	call := effect.Of(g.Event)
	var verdicts []sdk.Verdict
	for _, e := range call.Effects {
		if v := g.judgeCopy(e); v.Decision != sdk.Passed {
			verdicts = append(verdicts, v)
		}
	}
	for _, source := range call.Sent() {
		if source.Read != nil && source.Route != effect.Handed {
			verdicts = append(verdicts, g.judgeUpload(source))
		}
	}
	return sdk.All(append(verdicts, g.judgeCommits()...)...)
}

func (g *guard) judgeCopy(write *effect.Effect) sdk.Verdict {
	if !write.Kind.Writes() {
		return sdk.Pass()
	}
	g.remember(write.Path)
	for _, source := range write.Sources() {
		found := g.secretsFrom(source)
		switch {
		case len(found) == 0:
		case write.Zone() == effect.Remote && source.Read != nil:
			return g.judgeUpload(source)
		case g.wouldTrack(write) && !g.isCommitted(source):
			return g.refuseInFile(write, found)
		case source.Command != nil && write.Zone() != effect.Remote && !g.Trying():
			g.SecretFiles().Remember(write.Path) // so that the store's value is masked when this file is printed
		}
	}
	return sdk.Pass()
}

// secretsFrom returns those that a source has from a file of secrets or a store.
func (g *guard) secretsFrom(source effect.Source) []secret.Match {
	switch {
	case source.Route == effect.Handed: // the program may be one that encrypts
		return nil
	case source.Variable != "":
		return append(g.loadedSecrets(source), g.inheritedSecrets(source)...)
	case source.Read == nil && stores.OutputOf(source.Command) != stores.NoSecret:
		return []secret.Match{{Name: "the output of " + source.Command.Name()}}
	case source.Read == nil, source.Read.Zone() == effect.Remote:
		return nil
	}
	var found []secret.Match
	for _, file := range g.filesNamedBy(source.Read) {
		held := g.secretsInFile(file)
		if len(held) == 0 && g.kindOf(file) == secret.KeyFile && exists(file) {
			found = append(found, secret.Match{Name: g.shown(file)})
		}
		for _, f := range held {
			if source.MayShow(f.line) {
				found = append(found, secret.Match{Name: cmp.Or(f.Name, f.Kind) + " in " + g.shown(file)})
			}
		}
	}
	return found
}

// filesNamedBy returns the files of secrets that a read takes by name. Those in a folder that is
// copied keep their names, and are known by them when they are staged.
func (g *guard) filesNamedBy(read *effect.Effect) []string {
	if read.Picked {
		return slices.DeleteFunc(g.filesOfSecretsTaken(read), func(file string) bool { return !read.SinglesOut(file) })
	}
	for _, file := range []string{read.From, read.Spelled, read.Path} {
		if g.kindOf(file) != secret.OtherFile {
			return []string{file}
		}
	}
	return nil
}

// isCommitted reports whether git has the source's secrets already, as it may those of a test's .env.
func (g *guard) isCommitted(source effect.Source) bool {
	if source.Read == nil || source.Read.Picked {
		return false
	}
	file := cmp.Or(source.Read.From, source.Read.Path)
	texts, _ := git.CommittedTexts(g.Context(), g.Root(), []string{file}) // with no commit, it has none
	committed, ok := texts[file]
	return ok && len(addedTo(committed, g.secretsInFile(file))) == 0
}

func (g *guard) judgeUpload(source effect.Source) sdk.Verdict {
	command, found := source.Receiver, g.secretsFrom(source)
	if len(found) == 0 {
		return sdk.Pass()
	}
	v := sdk.Ask("secret-guard: `%s` would send %s off this machine. Allow it only if that is where it belongs.",
		g.quoted(command), describe(found))
	return v.About(inRequestRule, command.String())
}
