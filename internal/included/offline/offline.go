// Package offline lists the included hooks that import neither package net nor net/url.
//
// Go initialises the packages of a program in the order of their paths, as far as their imports allow, and those
// two come last. rba's slowest library, the validator of JSON schemas, needs them. So this package is
// reached before it, and an rba that was started to run only these hooks runs them from here.
package offline

import (
	"slices"

	checkbeforestop "github.com/rba/rba/hooks/check-before-stop"
	commandguard "github.com/rba/rba/hooks/command-guard"
	cwdguard "github.com/rba/rba/hooks/cwd-guard"
	frontmatterguard "github.com/rba/rba/hooks/frontmatter-guard"
	houserules "github.com/rba/rba/hooks/house-rules"
	runonedit "github.com/rba/rba/hooks/run-on-edit"
	secretguard "github.com/rba/rba/hooks/secret-guard"
	sessionlogcheck "github.com/rba/rba/hooks/session-log-check"
	sessionsnapshot "github.com/rba/rba/hooks/session-snapshot"
	skilllog "github.com/rba/rba/hooks/skill-log"
	toollog "github.com/rba/rba/hooks/tool-log"
	"github.com/rba/rba/internal/standin"
)

// Hooks are sorted by name.
var Hooks = []standin.Hook{
	{Name: "check-before-stop", Func: checkbeforestop.Hook},
	{Name: "command-guard", Func: commandguard.Hook},
	{Name: "cwd-guard", Func: cwdguard.Hook},
	{Name: "frontmatter-guard", Func: frontmatterguard.Hook},
	{Name: "house-rules", Func: houserules.Hook},
	{Name: "run-on-edit", Func: runonedit.Hook},
	{Name: "secret-guard", Func: secretguard.Hook},
	{Name: "session-log-check", Func: sessionlogcheck.Hook},
	{Name: "session-snapshot", Func: sessionsnapshot.Hook},
	{Name: "skill-log", Func: skilllog.Hook},
	{Name: "tool-log", Func: toollog.Hook},
}

func init() {
	requested := standin.Requested()
	if len(requested) > 0 && !slices.ContainsFunc(requested, func(name string) bool { return !standin.Has(Hooks, name) }) {
		standin.Serve(Hooks)
	}
}
