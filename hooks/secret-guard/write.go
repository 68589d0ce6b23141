package secretguard

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// judgeWrite refuses, where a request would be scrubbed, because a file with a mask in it is broken.
func (g guard) judgeWrite() sdk.Verdict {
	file := g.ToolInput.File()
	before, after := g.change()
	// An allowed file may speak of masks, as long as it has no real value to lose.
	if secret.CountMasks(after) > secret.CountMasks(before) && (!g.allows(file) || len(secret.Find(before)) > 0) {
		return sdk.Refuse("secret-guard: this would write a [masked:...] placeholder to %s, in place of a real value that you were not shown. "+
			"Use Edit on just the text that must change, and leave the masked values alone.", g.shown(file))
	}
	added := addedSecrets(before, after)
	if len(added) == 0 || g.allows(file) || !g.wouldTrack(file) {
		return sdk.Pass()
	}
	return sdk.Refuse("secret-guard: this would add %s to %s, which git would track. Read the value from the environment, "+
		"or keep it in a git-ignored file such as .env. If it is a made-up value for tests, "+
		`the user can list the file under "allow" in secret-guard's options.`, describe(added), g.shown(file))
}

// change returns the file as it is and as the call would leave it. An edit is judged in its
// place, since the name that makes a value a secret may lie outside the edited text.
func (g guard) change() (before, after string) {
	in := g.ToolInput
	before, _ = textfile.Read(in.File()) // a new file was empty
	switch {
	case g.ToolName == "Write":
		return before, strings.ReplaceAll(in.Content, "\r\n", "\n")
	case g.ToolName == "NotebookEdit":
		return before, before + "\n" + in.NewSource
	case in.OldString == "" || !strings.Contains(before, in.OldString):
		if secret.CountMasks(in.OldString) > 0 { // copied from masked output, so it matches nothing
			return "", in.NewString
		}
		return in.OldString, in.NewString
	case in.ReplaceAll:
		return before, strings.ReplaceAll(before, in.OldString, in.NewString)
	default:
		return before, strings.Replace(before, in.OldString, in.NewString, 1)
	}
}

// addedSecrets leaves out those that the file holds already, so that it can still be edited.
func addedSecrets(before, after string) []secret.Match {
	found := secret.Find(after)
	if len(found) == 0 {
		return nil
	}
	held := map[string]bool{}
	for _, m := range secret.Find(before) {
		held[before[m.Start:m.End]] = true
	}
	return slices.DeleteFunc(found, func(m secret.Match) bool { return held[after[m.Start:m.End]] })
}

// wouldTrack reports whether git add would take the file. If git cannot say, it would.
func (g guard) wouldTrack(file string) bool {
	file = sdk.RealPath(file)
	repository, ok := sdk.FindRepository(filepath.Dir(file))
	if !ok {
		// A project is often written first and committed later. Only its secret files are safe until then.
		return sdk.Within(sdk.RealPath(g.Root()), file) && !g.isSecretFile(file)
	}
	// This fails for a file that is tracked already, whatever .gitignore says.
	return exec.CommandContext(g.Context(), "git", "-C", repository.Root, "check-ignore", "--quiet", "--", file).Run() != nil
}
