package secretguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
)

// judgeRequest handles the tools whose arguments leave the machine: the web, MCP servers, and those
// of Claude Code's own that publish or send something.
func (g *guard) judgeRequest() sdk.Verdict {
	input, err := maskJSON(g.masker(), g.RawToolInput())
	if err != nil {
		return sdk.Fail(err)
	}
	return sdk.All(append(g.judgeAttachments(input.paths), g.judgeArguments(input))...)
}

func (g *guard) judgeArguments(input masked) sdk.Verdict {
	tool := g.ToolName
	switch {
	case len(input.masks) > 0 && g.isMCP():
		v := sdk.Ask("secret-guard: this call to %s holds a mask in place of a secret. If the server stores it, "+
			"the real value is lost.", tool)
		return v.About(maskRule, tool)
	case len(input.found) == 0:
		return sdk.Pass()
	case !g.scrubs():
		// A server may be meant to get the secret, and would take a mask for the real thing.
		v := sdk.Ask("secret-guard: this call would send %s to %s. Allow it only if that is where it belongs.",
			describe(input.found), tool)
		return v.About(inRequestRule, tool)
	}
	return sdk.RewriteInput(input.value).
		Warn("secret-guard removed %s from a %s call.", describe(input.found), tool).
		Tell("secret-guard replaced %s in this %s call with a mask. Do not send it another way.", describe(input.found), tool)
}

// judgeAttachments looks into the files that a call names. Claude Code's own tools upload them. What an
// MCP tool does with a file is not known, so there only a file of secrets counts.
func (g *guard) judgeAttachments(names []string) (verdicts []sdk.Verdict) {
	if g.ToolName == "ShareOnboardingGuide" {
		names = append(names, "ONBOARDING.md")
	}
	for _, name := range names {
		file := g.pathFrom(strings.TrimPrefix(name, "file://"))
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		what := "is a file of secrets"
		if !g.isGuarded(file) {
			if g.isMCP() {
				continue
			}
			found := matchesOf(g.secretsInFile(file))
			if len(found) == 0 {
				continue
			}
			what = "holds " + describe(found)
		}
		v := sdk.Ask("secret-guard: %s %s, and this call would give it to %s. Allow it only if that is where it belongs.",
			g.shown(file), what, g.ToolName)
		verdicts = append(verdicts, objection(v, inRequestRule, g.shown(file), g.allowing(file)))
	}
	return verdicts
}

// pathFrom returns the real path of a name that starts where Claude is, or at ~. A link to a file that
// is none of secrets keeps its own name, which may be.
func (g *guard) pathFrom(name string) string {
	call := effect.Of(g.Event)
	if !filepath.IsAbs(name) && !strings.HasPrefix(name, "~") {
		name = filepath.Join(g.Cwd, name)
	}
	if file := call.Resolve(name); secret.KindOfFile(name) <= secret.KindOfFile(file) {
		return file
	}
	return call.Resolve(filepath.Dir(name)) + "/" + filepath.Base(name)
}

func (g *guard) isMCP() bool { return strings.HasPrefix(g.ToolName, "mcp__") }

func (g *guard) scrubs() bool {
	return slices.ContainsFunc(g.Scrub, func(glob string) bool { return doublestar.MatchUnvalidated(glob, g.ToolName) })
}
