// Package cwdguard refuses writes outside the project.
package cwdguard

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// rule is the name under which the guard's objections are logged.
const rule = "outside-project"

// maxObjections is how many of a call's files are named. A loop may write thousands.
const maxObjections = 5

type options struct {
	Allow []string `json:"allow"`
	Ask   bool     `json:"ask,omitempty"`
}

// Hook checks the files that a call writes or moves away, whichever tool it uses.
func Hook(e *sdk.Event) sdk.Verdict {
	var opts options
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	call := effect.Of(e)
	var verdicts []sdk.Verdict
	writes := false
	for _, change := range call.Effects {
		if (!change.Kind.Writes() && change.Kind != effect.Move) || change.Guessed {
			continue
		}
		writes = true
		if len(verdicts) < maxObjections && !opts.opens(call, change) && !e.Excepts(rule, call.Name(change.Path)) {
			verdicts = append(verdicts, object(e, call, change, opts.Ask))
		}
	}
	if len(verdicts) > 0 {
		return sdk.All(verdicts...)
	}
	if call.Err != nil {
		return sdk.Fail(fmt.Errorf("%w. Split it into simpler commands", call.Err))
	}
	mayBeMisplaced := writes && slices.ContainsFunc(call.Unparsed, mayChangeDir)
	if mayBeMisplaced || slices.ContainsFunc(call.Unparsed, mayWrite) {
		return sdk.Fail(errors.New("part of the command does not parse, and it may write outside the project. " +
			"Check its quotes and brackets, or write it more plainly"))
	}
	return sdk.Pass()
}

// opens keeps caches closed: a tool can fill its own again, but runs what it finds there.
func (o options) opens(call *effect.Call, change *effect.Effect) bool {
	if zone := change.Zone(); zone != effect.Outside && zone != effect.Cache {
		return true
	}
	return slices.ContainsFunc(o.Allow, func(folder string) bool { return call.Within(call.Resolve(folder), change.Path) })
}

func object(e *sdk.Event, call *effect.Call, change *effect.Effect, ask bool) sdk.Verdict {
	where := change.Spelled
	if !change.Picked && change.Path != where {
		where += ", which leads to " + change.Path
	}
	where = textfile.Line(secret.Mask(where), 1000)
	v := sdk.Ask("This writes outside the project directory: %s\nThe project is %s.", where, e.Root())
	if !ask {
		v = sdk.Refuse("Refusing to write outside the project directory: %s\n%s", where, advice(e, change))
	}
	v.Exception = options{Allow: []string{path.Clean(call.Name(change.Path))}}
	return v.About(rule, call.Name(change.Path))
}

func advice(e *sdk.Event, change *effect.Effect) string {
	instead := "Write under " + e.Root() + " instead."
	if change.Kind == effect.Move {
		instead = "Copy it instead, since moving would remove it there."
	}
	optionsFile := filepath.Join(places.Dir, places.Options)
	if e.InstalledForUser() {
		optionsFile = filepath.Join(e.ConfigDir(), places.Options)
	}
	return instead + " If the change is wanted, ask the user to make it, or to add its folder to cwd-guard's " +
		`"allow" option in ` + optionsFile + "."
}
