// Package socketcheck checks the packages that a call would install or run, before it does.
//
// Package arrivals finds them, plan.go decides which names may leave the machine, package lookup asks
// the services, and verdict.go words the answer.
package socketcheck

import (
	"fmt"
	"time"

	"github.com/rba/rba/hooks/socket-check/internal/arrivals"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
)

const (
	deadline    = 5 * time.Second
	maxPackages = 200
	cacheFile   = journal.Dir + "/socket-check.json"
)

// Hook refuses malware, and holds every other new package for the user to confirm.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.PreToolUse {
		return sdk.Pass()
	}
	e.SetDeadline(deadline)
	found, err := arrivals.Of(e)
	if err != nil || found.Empty() {
		return sdk.Fail(err)
	}
	opts, err := readOptions(e)
	if err != nil {
		return sdk.Fail(err)
	}
	public, private := splitByPrivacy(found.Packages, opts)
	if len(public) > maxPackages {
		return sdk.Fail(fmt.Errorf("the call would fetch over %d packages", maxPackages))
	}

	wanted := make([]pkg.Package, len(public))
	for i, arrival := range public {
		wanted[i] = arrival.Package
	}
	a := answer{options: opts, root: e.Root()}
	for i, report := range check(e, wanted) {
		a.addReport(public[i], report)
	}
	for _, skipped := range private {
		a.addPrivate(skipped)
	}
	a.addUnnamed(found)
	return a.verdict()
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
	if err == nil && !cache.Empty() && !e.Trying() {
		_ = journal.Update(file, cache.MergeInto)
	}
	return reports
}
