package secretguard

import (
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// judgeWrite refuses, where a request would be scrubbed, because a file with a mask in it is broken.
func (g guard) judgeWrite() sdk.Verdict {
	call := effect.Of(g.Event)
	if len(call.Effects) == 0 {
		return sdk.Pass()
	}
	write := call.Effects[0]
	name, allowed := g.shown(write.Spelled), g.allows(write.Spelled)
	before, after := g.change(write)
	var masked, leaked sdk.Verdict
	// An allowed file may speak of masks, as long as it has no real value to lose.
	if secret.CountMasks(after) > secret.CountMasks(before) && (!allowed || len(secret.Find(before)) > 0) {
		masked = sdk.Refuse("secret-guard: this would write a [masked:...] placeholder to %s, in place of a real value that "+
			"you were not shown. Use Edit on just the text that must change, and leave the masked values alone.", name).
			About(maskRule, name)
	}
	if added := addedSecrets(before, after); len(added) > 0 && !allowed && g.wouldTrack(write) {
		leaked = sdk.Refuse("secret-guard: this would add %s to %s, which git would track. Read the value from the "+
			"environment, or keep it in a git-ignored file such as .env. If it is a made-up value for tests, "+
			`the user can list the file under "allow" in secret-guard's options.`, describe(added), name).About(inFileRule, name)
		leaked.Exception = options{Allow: []string{name}}
	}
	return sdk.All(masked, leaked)
}

// change returns the file as it is and as the call would leave it. An edit is judged in its
// place, since the name that makes a value a secret may lie outside the edited text.
func (g guard) change(write *effect.Effect) (before, after string) {
	in := g.ToolInput
	before, _ = textfile.Read(write.Path) // a new file was empty
	if text, known := write.After(g.Context(), write.Path); known {
		return before, strings.ReplaceAll(text.Text, "\r\n", "\n")
	}
	switch {
	case g.ToolName == "NotebookEdit":
		return before, before + "\n" + in.NewSource
	case secret.CountMasks(in.OldString) > 0: // copied from masked output, so it matches nothing
		return "", in.NewString
	}
	return in.OldString, in.NewString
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
func (g guard) wouldTrack(write *effect.Effect) bool {
	repository, ok := sdk.FindRepository(path.Dir(write.Path))
	if !ok {
		// A project is often written first and committed later. Only its secret files are safe until then.
		return write.Zone() == effect.Project && !g.isSecretFile(write.Path)
	}
	// This fails for a file that is tracked already, whatever .gitignore says.
	ignored := exec.CommandContext(g.Context(), "git", "-C", repository.Root, "check-ignore", "--quiet", "--", write.Path)
	return ignored.Run() != nil
}
