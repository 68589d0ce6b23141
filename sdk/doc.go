// Package sdk is what a Claude Code hook written in Go imports.
//
// A hook is a package that exports one function, from an [Event] to a [Verdict]:
//
//	func Hook(e *sdk.Event) sdk.Verdict {
//		if e.ToolInput.Command == "make deploy" {
//			return sdk.Refuse("Deploys run in CI. Push the branch instead.")
//		}
//		return sdk.Pass()
//	}
//
// rba build links it into an executable whose runner does the rest: it reads the event, keeps
// the deadline, recovers from panics, and answers in the form that Claude Code acts on.
//
// This package and those below it are the Go API that rba keeps compatible. This one uses the
// standard library alone, so a hook that needs no other builds with nothing to download.
package sdk
