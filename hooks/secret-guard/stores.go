package secretguard

import (
	"github.com/rba/rba/hooks/secret-guard/internal/stores"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
	"github.com/rba/rba/sdk/textfile"
)

// judgePrintedStore asks before a store's value is printed, since nothing in a bare value says that it is a secret.
func (g *guard) judgePrintedStore(source effect.Source) sdk.Verdict {
	output := stores.OutputOf(source.Command)
	isMaskedWhole := output == stores.Named && source.Route == effect.Whole && g.isFiltered()
	if output == stores.NoSecret || isMaskedWhole {
		return sdk.Pass()
	}
	v := sdk.Ask("secret-guard: `%s` would show Claude a secret that masking may not recognise. Hand the value "+
		`straight to the program that needs it, as in TOKEN="$(...)" program, or by a pipe.`, g.quoted(source.Command))
	return v.About(storeRule, source.Command.String())
}

func (g *guard) quoted(c *shell.Command) string {
	return textfile.Line(g.masker().MaskForLog(c.String()), 200)
}
