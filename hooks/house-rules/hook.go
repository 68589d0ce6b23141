// Package houserules enforces a team's own rules about commands, paths and branches, which are
// written as options.
package houserules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

type options struct {
	Rules []rule `json:"rules" rba:"tighten"`
}

type rule struct {
	Name    string `json:"name"`
	Say     string `json:"say"`
	Verdict string `json:"verdict"`

	Run      []string `json:"run"`
	Change   []string `json:"change"`
	Existing bool     `json:"existing"`
	Read     []string `json:"read"`
	Push     []string `json:"push"`
	Commit   []string `json:"commit"`
}

func (r rule) patterns() []string { return slices.Concat(r.Run, r.Change, r.Read, r.Push, r.Commit) }

// A breach is one way in which a call breaks a rule.
type breach struct {
	// deed is a verb such as "change", and object the command, path or branch that follows it.
	deed, object string
	// subject, if set, is logged in place of the object, where an exception for that would be too
	// wide, as for a branch, or too narrow, as for one file of a folder.
	subject string
	// unsure is true where only running the call would tell. The user then decides.
	unsure bool
}

// A judge holds one call to the rules.
type judge struct {
	event *sdk.Event
	call  *effect.Call
}

// maxQuoted is how many bytes of an object a message holds.
const maxQuoted = 300

// Hook returns a verdict for each rule that the call breaks.
func Hook(e *sdk.Event) sdk.Verdict {
	var opts options
	if err := e.Options(&opts); err != nil || len(opts.Rules) == 0 {
		return sdk.Fail(err)
	}
	j := judge{event: e, call: effect.Of(e)}
	var verdicts []sdk.Verdict
	for _, r := range opts.Rules {
		breaches, err := j.breaches(r)
		for _, b := range breaches {
			verdicts = append(verdicts, r.verdict(b))
		}
		if err != nil {
			verdicts = append(verdicts, sdk.Fail(fmt.Errorf("rule %s: %w", r.Name, err)))
		}
	}
	if j.call.Err != nil {
		verdicts = append(verdicts, sdk.Fail(fmt.Errorf("%w. Split it into simpler commands", j.call.Err)))
	}
	return sdk.All(verdicts...)
}

func (j judge) breaches(r rule) ([]breach, error) {
	if len(r.patterns()) == 0 { // a misspelt key must not turn the rule off in silence
		return nil, errors.New(`it has none of "run", "change", "read", "push" and "commit"`)
	}
	changes, changeErr := j.changes(r)
	reads, readErr := j.reads(r)
	return slices.Concat(j.commands(r), changes, reads, j.branches(r), j.unparsed(r)), cmp.Or(changeErr, readErr)
}

// unparsed finds a part of the line that could not be read, and that names something of the rule's.
func (j judge) unparsed(r rule) []breach {
	for _, text := range j.call.Unparsed {
		for _, pattern := range r.patterns() {
			if word := longestPlainPart(pattern); word != "" && strings.Contains(text, word) {
				return []breach{{deed: "run", object: text, unsure: true}}
			}
		}
	}
	return nil
}

func longestPlainPart(pattern string) string {
	parts := strings.FieldsFunc(pattern, func(r rune) bool { return strings.ContainsRune(" */?[]{},", r) })
	return slices.MaxFunc(append(parts, ""), func(a, b string) int { return len(a) - len(b) })
}

func (r rule) verdict(b breach) sdk.Verdict {
	object := "`" + textfile.Line(secret.Mask(b.object), maxQuoted) + "`"
	v := sdk.Refuse("house-rules refused this call (rule %s): it would %s %s.", r.Name, b.deed, object)
	switch {
	case b.unsure:
		v = sdk.Ask("house-rules asks about this call (rule %s): it may %s %s.", r.Name, b.deed, object)
	case r.Verdict == "ask":
		v = sdk.Ask("house-rules asks about this call (rule %s): it would %s %s.", r.Name, b.deed, object)
	}
	v.Reason = strings.TrimSpace(v.Reason + "\n" + r.Say)
	return v.About(r.Name, cmp.Or(b.subject, b.object))
}
