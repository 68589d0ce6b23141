package secretguard

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

func (g *guard) kindOf(file string) secret.FileKind {
	switch kind := secret.KindOfFile(file); {
	case g.allows(file):
		return secret.OtherFile
	case kind != secret.SecretsFile && g.matches(file, g.Files):
		return secret.KeyFile // the user has said so, whatever can be read in it
	default:
		return kind
	}
}

// isGuarded reports whether a file is not to be shown or sent without asking. Where a file of secrets is
// kept out of git, that is so even if nothing in it looks like a secret.
func (g *guard) isGuarded(file string) bool {
	kind := g.kindOf(file)
	if kind == secret.OtherFile {
		return false
	}
	info, err := os.Stat(file)
	switch {
	case err == nil && info.IsDir(): // a virtualenv may be named .env
		return false
	case kind == secret.KeyFile, g.matches(file, g.Files), len(g.secretsInFile(file)) > 0:
		return true
	case kind == secret.MixedFile:
		return false
	}
	_, inRepository := sdk.FindRepository(path.Dir(file))
	return err != nil || !info.Mode().IsRegular() || !inRepository || !g.gitWouldTake(file)
}

// A finding is a secret in a file, with the line that it is on.
type finding struct {
	secret.Match
	value, line string
}

func (g *guard) secretsInFile(file string) []finding {
	if g.allows(file) {
		return nil
	}
	return g.secretsIn(file, effect.Of(g.Event).Text(file))
}

// secretsIn returns the secrets in a text that a file has, or would have.
func (g *guard) secretsIn(file, text string) (found []finding) {
	if text == "" {
		return nil
	}
	masker := g.masker()
	if g.kindOf(file) != secret.OtherFile {
		own := slices.DeleteFunc(secret.Values(file, text), func(v secret.Value) bool { return g.allowsName(v.Name) })
		masker = secret.NewMasker(own)
	}
	const reach = 500 // a minified file has one line
	for _, m := range masker.Find(text) {
		before, after := text[max(m.Start-reach, 0):m.Start], text[m.End:min(m.End+reach, len(text))]
		after, _, _ = strings.Cut(after, "\n")
		value := text[m.Start:m.End]
		found = append(found, finding{m, value, before[strings.LastIndexByte(before, '\n')+1:] + value + after})
	}
	return found
}

// addedTo leaves out the secrets that a file holds already, so that it can still be edited.
func addedTo(before string, found []finding) (added []secret.Match) {
	held := map[string]bool{}
	for _, f := range found {
		if _, known := held[f.value]; !known {
			held[f.value] = strings.Contains(before, f.value)
		}
		if !held[f.value] {
			added = append(added, f.Match)
		}
	}
	return added
}

func matchesOf(found []finding) (matches []secret.Match) {
	for _, f := range found {
		matches = append(matches, f.Match)
	}
	return matches
}

// wouldTrack reports whether git add would take a file that the call writes.
func (g *guard) wouldTrack(write *effect.Effect) bool {
	if write.Zone() == effect.Remote || g.allows(write.Spelled) {
		return false
	}
	if _, ok := sdk.FindRepository(path.Dir(write.Path)); !ok {
		// A project is often written first and committed later. Only its files of secrets are safe until then.
		return write.Zone() == effect.Project && g.kindOf(write.Path) < secret.SecretsFile
	}
	return !effect.Of(g.Event).AddsToIgnored(write.Path) && g.gitWouldTake(write.Path)
}

// gitWouldTake is true for a file that is tracked already, whatever .gitignore says, and if git cannot say.
func (g *guard) gitWouldTake(file string) bool {
	repository, _ := sdk.FindRepository(path.Dir(file))
	if sdk.Within(repository.CommonDir, file) {
		return false
	}
	ignored := exec.CommandContext(g.Context(), "git", "-C", repository.Root, "check-ignore", "--quiet", "--", file)
	return ignored.Run() != nil
}

func (g *guard) allows(file string) bool { return file != "" && g.matches(file, g.Allow) }

// matches reads an option's globs from the project's root. One without a slash matches a name in any folder.
func (g *guard) matches(file string, globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		name := effect.Of(g.Event).Name(filepath.ToSlash(file))
		if !strings.Contains(glob, "/") {
			name = path.Base(name)
		}
		return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), name)
	})
}

// plainPath returns the file that an option's glob names, or "" if it has wildcards.
func (g *guard) plainPath(glob string) string {
	if strings.ContainsAny(glob, `*?[{\`) {
		return ""
	}
	return effect.Of(g.Event).Resolve(glob)
}

func (g *guard) shown(file string) string {
	return textfile.Line(secret.Mask(effect.Of(g.Event).Name(filepath.ToSlash(file))), 200)
}

// allowing returns the exception for one file. A name without a folder would allow it in every folder.
func (g *guard) allowing(file string) options {
	name := g.shown(file)
	for _, special := range `\*?[{` {
		name = strings.ReplaceAll(name, string(special), `\`+string(special))
	}
	if !strings.Contains(name, "/") {
		name = "./" + name
	}
	return options{Allow: []string{name}}
}
