package secretguard

import (
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// judgeWrite refuses, where a request would be scrubbed, because a file with a mask in it is broken.
func (g *guard) judgeWrite() sdk.Verdict {
	call := effect.Of(g.Event)
	if len(call.Effects) == 0 {
		return sdk.Pass()
	}
	write := call.Effects[0]
	name, allowed := g.shown(write.Spelled), g.allows(write.Spelled)
	before, after := g.change(write)
	var masked, leaked sdk.Verdict
	// An allowed file may speak of masks, as long as it has no real value to lose.
	mayGainMasks := allowed && len(secret.Find(before)) == 0
	if secret.CountMasks(after) > secret.CountMasks(before) && !mayGainMasks {
		masked = sdk.Refuse("secret-guard: this would write a [masked:...] placeholder to %s, in place of a real value "+
			"that you were not shown. Use Edit on just the text that must change, and leave the masked values alone.", name)
		masked = masked.About(maskRule, name)
	}
	if allowed {
		return masked
	}
	held := g.secretsIn(write.Path, after)
	if added := addedTo(before, held); len(added) > 0 && g.wouldTrack(write) {
		leaked = g.refuseInFile(write, added)
	} else if len(held) > len(added) && g.Agent() == "claude" {
		// After an edit, and until the next Read, Claude Code quotes the lines around any other change to the file.
		leaked = sdk.Tell("%s holds a secret. After editing it, Read it again before you run anything that may change "+
			"it, such as a formatter. Otherwise the secret may be shown to you, and would have to be replaced.", name)
	}
	g.remember(write.Path)
	return sdk.All(masked, leaked)
}

func (g *guard) refuseInFile(write *effect.Effect, added []secret.Match) sdk.Verdict {
	name := g.shown(write.Spelled)
	v := sdk.Refuse("secret-guard: this would add %s to %s, which git would track. Read the value from the "+
		"environment, or keep it in a git-ignored file such as .env. If it is a made-up value for tests, "+
		`the user can list the file under "allow" in secret-guard's options.`, describe(added), name)
	return objection(v, inFileRule, name, g.allowing(write.Spelled))
}

// remember has a new file of secrets count at once, wherever in the project it is.
func (g *guard) remember(file string) {
	if g.kindOf(file) != secret.OtherFile && effect.Of(g.Event).Zone(file) == effect.Project && !g.Trying() {
		g.SecretFiles().Remember(file)
	}
}

// change returns the file as it is and as the call would leave it. An edit is judged in its
// place, since the name that makes a value a secret may lie outside the edited text.
func (g *guard) change(write *effect.Effect) (before, after string) {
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
