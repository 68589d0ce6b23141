package secretguard

import (
	"cmp"

	"github.com/rba/rba/hooks/secret-guard/internal/filter"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// maskOutput replaces the secrets in a tool's result, and keeps its shape.
func (g *guard) maskOutput() sdk.Verdict {
	if g.allows(g.ToolInput.File()) && g.ToolName == "Read" {
		return sdk.Pass()
	}
	output, err := maskJSON(g.masker(), g.ToolResponse)
	switch {
	case err != nil:
		return sdk.Fail(err)
	case len(output.found) == 0:
		return g.explainFilter(output.masks)
	case !g.TakesOutput():
		return g.gotThrough(output.found, "the output of "+g.subject())
	case len(output.masks) == 0:
		filter.Distrust(g.Event)
	}
	return g.explainMasks(sdk.RewriteOutput(output.value), output.found)
}

// reportFailure is all that can be done about a failed call, where no hook may change its output.
func (g *guard) reportFailure() sdk.Verdict {
	found, masks := g.masker().Find(g.Error), secret.Masks(g.Error)
	if len(found) == 0 {
		return g.explainFilter(masks)
	}
	if g.TakesOutput() {
		return g.explainMasks(sdk.RewriteOutput(g.masker().Mask(g.Error)), found)
	}
	if len(masks) == 0 {
		filter.Distrust(g.Event)
	}
	return g.gotThrough(found, "the error of "+g.subject())
}

// explainFilter speaks for the filter, which adds nothing to a command's output but its masks.
func (g *guard) explainFilter(masks []secret.Match) sdk.Verdict {
	if len(masks) == 0 || !g.isFiltered() || secret.CountMasks(g.ToolInput.Command) > 0 {
		return sdk.Pass()
	}
	return g.explainMasks(sdk.Pass(), masks)
}

func (g *guard) explainMasks(v sdk.Verdict, found []secret.Match) sdk.Verdict {
	return v.Warn("secret-guard hid %s in the output of %s from Claude.", describe(found), g.ToolName).
		Tell("secret-guard masked %s in this output. The real text is unchanged: edit around a mask, and never write "+
			"one back.", describe(found))
}

// gotThrough tells the user which secrets to replace.
func (g *guard) gotThrough(found []secret.Match, where string) sdk.Verdict {
	v := sdk.Warn("secret-guard could not mask %s in %s. Claude has been sent it, so rotate it.", describe(found), where)
	if g.Name == sdk.Stop { // text for Claude would start another turn
		return v
	}
	return v.Tell("This output holds %s. Do not repeat or use the value, and tell the user to rotate it.", describe(found))
}

// subject names the call in a message.
func (g *guard) subject() string {
	if text := cmp.Or(g.ToolInput.Command, g.ToolInput.File()); text != "" {
		return "`" + textfile.Line(g.masker().MaskForLog(text), 120) + "`"
	}
	return g.ToolName
}
