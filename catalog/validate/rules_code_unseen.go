package validate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/sdk"
)

var unseenOutput = &Rule{
	Name:     "unseen-output",
	Severity: Warning,
	Item:     ReadsStdin,
	Summary:  "A hook prints text that reaches nobody.",
	Reason: "With exit 0, nobody sees stderr. On tool events and on Stop nobody sees plain stdout either, " +
		"not even in the detailed transcript. Notes beside other work are not reported.",
	Bad:  bashWith("Stop", "", `echo "Commit your work."`),
	Good: bashWith("Stop", "", `jq -n '{systemMessage:`, `  "Commit your work."}'`),
	Check: eachKnownEvent(func(r reading) {
		for _, print := range r.code.Prints {
			isShown := func(h *WrittenHandler) bool { return !h.hides(print.Stream) }
			if !r.isWholePoint(print) || !isText(print) || slices.ContainsFunc(r.siblings(print.Span), isShown) {
				continue
			}
			what := "plain stdout"
			switch {
			case print.Report:
				what = "this check's report"
			case print.Stream == source.Stderr:
				what = "stderr"
			}
			r.report(print.Span, fmt.Sprintf("with exit 0, %s on %s is shown to nobody", what, r.Event.Name), r.tellHint())
		}
	}),
}

// hides reports whether plain text on a stream is known to reach nobody when the handler exits 0.
func (h *WrittenHandler) hides(stream source.Stream) bool {
	if stream == source.Stderr {
		return h.Event.Name != sdk.SessionEnd && h.Event.Name != sdk.WorktreeCreate
	}
	return h.Event.Name.AboutTool() || h.Event.Name.LoopsOnRefusal()
}

// isWholePoint reports whether some output is all that the hook does about what it found. That sets
// a message apart from a note on work that is done anyway, or on work that is skipped.
func (r reading) isWholePoint(print *source.Print) bool {
	switch {
	case print.Accompanied, print.OnError, print.Acts():
		return false
	case r.code.UsesSDK:
		return print.Cause == source.Match && !print.Incidental
	case print.Report:
		return !r.isGuard()
	case print.AfterWork && print.Cause != source.Match && print.Cause != source.Check:
		return false
	case print.Cause == source.Always:
		return !r.code.Partial && !r.code.Delegates
	}
	return print.Cause != source.Other && !print.SkipsWork()
}

// isText holds for words, as opposed to JSON, a piece of it, or a code for the terminal.
func isText(print *source.Print) bool {
	opensObject := func(p *source.Print) bool { return p.JSON == nil && strings.HasPrefix(strings.TrimSpace(p.Text), "{") }
	if print.JSON != nil {
		return print.Stream == source.Stderr && !print.IsAnswer() && hasMessage(print.JSON)
	}
	if opensObject(print) || slices.ContainsFunc(print.After, opensObject) {
		return false
	}
	return print.Report || hasWords(print.Text)
}

func hasWords(text string) bool {
	words := 0
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, unicode.IsLetter) && !strings.ContainsAny(word, "\a\x1b") {
			words++
		}
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Lo, r) }) {
			return true // in a script that is written without spaces
		}
	}
	return words >= 2
}

// hasMessage reports whether an object has a member whose value is words.
func hasMessage(object *source.Member) bool { return slices.ContainsFunc(object.Members, isMessage) }

func isMessage(member *source.Member) bool { return hasWords(member.Text) }

// tellHint says how a hook on this event makes itself heard.
func (r reading) tellHint() string {
	const tellUser = `print {"systemMessage": "…"} to tell the user`
	switch {
	case r.code.UsesSDK:
		return "return sdk.Tell to tell Claude, or sdk.Warn to tell the user"
	case r.Event.StdoutToClaude:
		return "print plain text to stdout to tell Claude, or " + tellUser
	case r.Event.Exit2 == claude.Feedback:
		return "exit 2 with the text on stderr to tell Claude, or " + tellUser
	case r.Event.Name == sdk.PreToolUse:
		return `print "additionalContext" in "hookSpecificOutput" to tell Claude, or ` + tellUser
	}
	return tellUser
}
