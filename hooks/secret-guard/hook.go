// Package secretguard keeps secrets out of requests, commands, tracked files and Claude's context.
package secretguard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
)

type options struct {
	Scrub []string `json:"scrub,omitempty"`
	Files []string `json:"files,omitempty" rba:"tighten"`
	Allow []string `json:"allow,omitempty"`
}

// The rules, by which verdicts are logged and given modes.
const (
	inCommandRule = "secret-in-command"
	inFileRule    = "secret-in-file"
	inRequestRule = "secret-in-request"
	maskRule      = "mask-written"
	readRule      = "secret-file"
)

// A guard is the hook at work on one event.
type guard struct {
	*sdk.Event
	options
}

// Hook judges a call before it runs, and masks its output afterwards.
func Hook(e *sdk.Event) sdk.Verdict {
	g := guard{e, options{Scrub: []string{"WebFetch", "WebSearch"}}}
	err := cmp.Or(e.Options(&g.options), g.checkGlobs())
	switch {
	case e.Name == sdk.PostToolUse && (err != nil || !g.allows(e.ToolInput.File())):
		return maskOutput(e) // broken options do not turn masking off
	case e.Name != sdk.PreToolUse && e.Name != sdk.PreSkillShellCommand:
		return sdk.Pass()
	case err != nil:
		return sdk.Fail(err)
	}
	if e.RunsShell() {
		return g.judgeCommand()
	}
	switch e.ToolName {
	case "Write", "Edit", "NotebookEdit":
		return g.judgeWrite()
	case "Read", "Grep":
		return g.judgeReads()
	default:
		return g.judgeRequest()
	}
}

// judgeRequest handles the tools whose arguments leave the machine: the web and MCP servers.
func (g guard) judgeRequest() sdk.Verdict {
	input, err := maskJSON(g.RawToolInput())
	switch {
	case err != nil:
		return sdk.Fail(err)
	case input.hadMask && strings.HasPrefix(g.ToolName, "mcp__"):
		return sdk.Ask("secret-guard: this call to %s holds a mask in place of a secret. If the server stores it, "+
			"the real value is lost.", g.ToolName).About(maskRule, g.ToolName)
	case len(input.found) == 0:
		return sdk.Pass()
	case !endsIn(g.ToolName, g.Scrub):
		// A server may be meant to get the secret, and would take a mask for the real thing.
		return sdk.Ask("secret-guard: this call would send %s to %s. Allow it only if that is where it belongs.",
			describe(input.found), g.ToolName).About(inRequestRule, g.ToolName)
	}
	return sdk.RewriteInput(input.value).
		Warn("secret-guard removed %s from a %s call.", describe(input.found), g.ToolName).
		Tell("secret-guard replaced %s in this %s call with a mask. Do not send it another way.", describe(input.found), g.ToolName)
}

// maskOutput replaces the secrets in a tool's result, and keeps its shape.
func maskOutput(e *sdk.Event) sdk.Verdict {
	output, err := maskJSON(e.ToolResponse)
	if err != nil || len(output.found) == 0 {
		return sdk.Fail(err)
	}
	return sdk.RewriteOutput(output.value).
		Warn("secret-guard hid %s in the output of %s from Claude.", describe(output.found), e.ToolName).
		Tell("secret-guard masked %s in this output. The real text is unchanged: edit around a mask, and never write one back.", describe(output.found))
}

// describe names the kinds of secret that were found, and never the secrets.
func describe(found []secret.Match) string {
	var kinds []string
	for _, match := range found {
		if !slices.Contains(kinds, match.Kind) {
			kinds = append(kinds, match.Kind)
		}
	}
	if len(found) == 1 {
		return "a secret (" + kinds[0] + ")"
	}
	return "secrets (" + strings.Join(kinds, ", ") + ")"
}
