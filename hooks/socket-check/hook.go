// Package socketcheck checks the packages that a command would install or run, before it does.
package socketcheck

import (
	"fmt"
	"time"

	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/shell"
)

const (
	deadline    = 5 * time.Second
	maxPackages = 200
	cacheFile   = journal.Dir + "/socket-check.json"
)

type options struct {
	Clean   string   `json:"clean"`
	Private []string `json:"private"`
	Mirrors []string `json:"mirrors"`
}

// Hook refuses malware, and holds every other new package for the user to confirm.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.PreToolUse || !e.RunsShell() {
		return sdk.Pass()
	}
	e.SetDeadline(deadline)
	script, err := shell.ParseEvent(e)
	if err != nil {
		return sdk.Fail(err)
	}
	found := installs.Find(script)
	if len(found.Installs)+len(found.Addresses)+len(found.Unknown) == 0 {
		return sdk.Pass()
	}
	if len(found.Installs) > maxPackages {
		return sdk.Fail(fmt.Errorf("the command names over %d packages", maxPackages))
	}
	opts := options{Clean: "ask"}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	plan, err := sortOut(e, found.Installs, opts)
	if err != nil {
		return sdk.Fail(err)
	}

	added, had := plan.skipped, []lookup.Report(nil)
	for i, report := range check(e, plan.public) {
		if plan.has[plan.public[i]] {
			had = append(had, report)
		} else {
			added = append(added, report)
		}
	}
	return decide(added, had, found, opts.Clean == "pass")
}

// check looks packages up, with a cache. The verdict does not depend on the cache, so one that
// cannot be read or written, as in a read-only checkout, costs only time.
func check(e *sdk.Event, packages []pkg.Package) []lookup.Report {
	if len(packages) == 0 {
		return nil
	}
	var cache lookup.Cache
	file, err := journal.Open(e, cacheFile)
	if err == nil {
		cache, err = journal.Load[lookup.Cache](file)
	}
	reports := lookup.Client{Getenv: e.Getenv, Cache: &cache}.Check(e.Context(), packages)
	if err == nil && !cache.Empty() {
		_ = journal.Update(file, cache.MergeInto)
	}
	return reports
}
