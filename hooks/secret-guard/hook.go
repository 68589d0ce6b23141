// Package secretguard keeps secrets out of requests, commands, tracked files and Claude's context.
package secretguard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/hooks/secret-guard/internal/filter"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// Those that loosen are "trusted", since the hook is no guard on the events on which it masks.
type options struct {
	Scrub      []string `json:"scrub,omitempty" rba:"trusted"`
	Files      []string `json:"files,omitempty" rba:"tighten"`
	Allow      []string `json:"allow,omitempty" rba:"trusted"`
	AllowNames []string `json:"allowNames,omitempty" rba:"trusted"`
	Filter     bool     `json:"filter,omitempty" rba:"trusted"`
}

// The rules, by which verdicts are logged and given modes.
const (
	inCommandRule = "secret-in-command"
	inCommitRule  = "secret-in-commit"
	inFileRule    = "secret-in-file"
	inOutputRule  = "secret-in-output"
	inRequestRule = "secret-in-request"
	maskRule      = "mask-written"
	readRule      = "secret-file"
	storeRule     = "secret-store"
	variableRule  = "secret-variable"
)

// A guard is the hook at work on one event.
type guard struct {
	*sdk.Event
	options
	// known is loaded when it is first needed, which for most commands is never.
	known *secret.Masker
}

func defaults() options { return options{Scrub: []string{"WebFetch", "WebSearch"}, Filter: true} }

// Hook judges a call before it runs, masks its output, and tells the user of a secret that got through.
func Hook(e *sdk.Event) sdk.Verdict {
	g := &guard{Event: e, options: defaults()}
	err := cmp.Or(e.Options(&g.options), g.checkGlobs())
	isBeforeCall := e.Name == sdk.PreToolUse || e.Name == sdk.PreSkillShellCommand
	if isBeforeCall && e.RunsShell() {
		filter.SpareNone(e) // also for a call that cannot be checked, since the user may approve it
	}
	if err != nil && isBeforeCall {
		return sdk.Fail(err)
	} else if err != nil {
		g.options = defaults() // broken options do not turn masking off
	}
	switch {
	case isBeforeCall:
		return g.judgeCall()
	case filter.IsStarted(e):
		return sdk.Fail(filter.Run(e, g.values))
	case e.Name == sdk.SessionStart:
		return g.startSession()
	case e.Name == sdk.UserPromptSubmit:
		return g.judgePrompt()
	case e.Name == sdk.PostToolUse:
		return g.maskOutput()
	case e.Name == sdk.PostToolUseFailure:
		return g.reportFailure()
	case e.Name == sdk.Stop:
		return g.reportAttachments()
	}
	return sdk.Pass()
}

func (g *guard) judgeCall() sdk.Verdict {
	opensWebSocket := g.ToolName == "Monitor" && g.ToolInput.Command == ""
	if g.RunsShell() && !opensWebSocket {
		if g.needsNoFilter() {
			filter.Spare(g.Event)
		}
		return g.judgeCommand()
	}
	switch g.ToolName {
	case "Write", "Edit", "NotebookEdit":
		return g.judgeWrite()
	case "Read", "Grep":
		return g.judgePrinted()
	}
	return g.judgeRequest()
}

func (g *guard) startSession() sdk.Verdict {
	g.survey(0)
	if !g.Filter {
		filter.Remove(g.Event)
		return sdk.Pass()
	}
	return sdk.Fail(filter.Install(g.Event))
}

func (o *options) checkGlobs() error {
	for _, glob := range slices.Concat(o.Scrub, o.Files, o.Allow) {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("its options have %q, which is not a glob", glob)
		}
	}
	return nil
}

// objection gives a verdict its rule, its subject, and the options that would let the call through. Without
// those, the runner offers an exception for the subject.
func objection(v sdk.Verdict, rule, subject string, exception any) sdk.Verdict {
	v.Exception = exception
	return v.About(rule, subject)
}

// describe names the secrets that were found, by their settings or else their kinds, and never gives a value.
func describe(found []secret.Match) string {
	const most = 6
	var names []string
	for _, match := range found {
		if name := cmp.Or(match.Name, match.Kind); !slices.Contains(names, name) && len(names) < most {
			names = append(names, name)
		}
	}
	list := textfile.Line(secret.Mask(strings.Join(names, ", ")), 400)
	if len(found) == 1 {
		return "a secret (" + list + ")"
	}
	return "secrets (" + list + ")"
}
