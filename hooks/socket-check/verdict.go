package socketcheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/arrivals"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk"
)

// The rules, by which the option "modes" and the decision log know an objection.
const (
	malwareRule    = "malware"
	policyRule     = "policy"
	findingsRule   = "findings"
	uncheckedRule  = "unchecked"
	newPackageRule = "new-package"
	privateRule    = "private"
	addressRule    = "address"
	unknownRule    = "unknown"
)

// An answer gathers one line for each package. The user and Claude are both given the whole list.
type answer struct {
	options
	root  string
	items []item
}

type item struct {
	// text is its line in the list.
	text     string
	decision sdk.Decision
	// rule, subject and allow are for an objection. allow is the entry of that option which lifts it.
	rule, subject, allow string
}

func (a *answer) addReport(arrival arrivals.Arrival, r lookup.Report) {
	isNew := arrival.IsNew && !slices.Contains(arrival.Locked, r.Package.Version)
	it := item{text: a.describe(r.Package.String(), summary(r), arrival), subject: withVersion(r.Package)}
	switch {
	case a.allowsVersion(r.Package):
	case r.Malware:
		it.decision, it.rule, it.allow = sdk.Refused, malwareRule, it.subject
	case len(r.Blockers) > 0:
		it.decision, it.rule, it.allow = sdk.Refused, policyRule, it.subject
	case !isNew || a.allowsName(arrival.Package):
	case len(r.Findings) > 0:
		it.decision, it.rule, it.allow = sdk.Asked, findingsRule, it.subject
	case len(r.Gaps) > 0:
		it.decision, it.rule, it.subject, it.allow = sdk.Asked, uncheckedRule, arrival.Key(), arrival.Key()
	case a.Clean != "pass":
		it.decision, it.rule, it.allow = sdk.Asked, newPackageRule, arrival.Key()
	}
	// What the project already has is mentioned only if there is something to say.
	if isNew || !r.Clean() {
		a.items = append(a.items, it)
	}
}

func (a *answer) addPrivate(p privateArrival) {
	if !p.IsNew {
		return
	}
	why := `the option "private" lists it`
	if p.route != nil {
		why = fmt.Sprintf("it may come from %s, by %s", shown(settings.Host(p.route.Registry)), a.shownPath(p.route.Origin))
		if strings.Contains(p.route.Registry, "://") {
			why += ` (if that mirrors the public registry, add it to the option "mirrors")`
		}
	}
	it := item{text: a.describe(p.String(), "not checked: skipped, since "+why, p.Arrival)}
	if !a.allowsName(p.Package) && !a.allowsVersion(p.Package) {
		it.decision, it.rule, it.subject, it.allow = sdk.Asked, privateRule, p.Key(), p.Key()
	}
	a.items = append(a.items, it)
}

// addUnnamed adds what has no name in any registry.
func (a *answer) addUnnamed(found arrivals.Found) {
	add := func(rule, subject, why string) {
		it := item{text: shown(subject) + ": not checked: " + why}
		if !slices.Contains(a.Allow, subject) {
			it.decision, it.rule, it.subject, it.allow = sdk.Asked, rule, subject, subject
		}
		a.items = append(a.items, it)
	}
	for _, argument := range found.Unknown {
		add(unknownRule, argument, "only running the command would tell which package this is")
	}
	for _, file := range found.Unread {
		add(unknownRule, a.relative(file.Path), "the file "+file.Err.Error()+advice(file.Err))
	}
	for _, address := range found.Addresses {
		add(addressRule, address, "skipped, since it comes from no registry that can be checked")
	}
}

// verdict has an objection for each item that is one. All of a kind have the same words, which the
// runner says once. An ask's reason reaches only the user and a refusal's only Claude, so each comes
// with a message for the other.
func (a *answer) verdict() sdk.Verdict {
	all := bulletList(a.items)
	isRefused := func(it item) bool { return it.decision == sdk.Refused }
	unrefused := bulletList(slices.DeleteFunc(slices.Clone(a.items), isRefused))
	refusal := "socket-check found packages that must not be installed:" + all
	refused := sdk.Refuse("%s\nDo not fetch a refused package in another way. Tell the user, check the name's spelling, "+
		"and choose another package or version.", refusal).Warn("%s", refusal)
	asked := sdk.Ask("socket-check: confirm these packages (their own dependencies are not checked):%s", unrefused).
		Tell("socket-check asked the user to confirm these packages. Report what it found:%s", unrefused)

	var objections []sdk.Verdict
	for _, it := range a.items {
		objection := asked
		if it.decision == sdk.Refused {
			objection = refused
		}
		if objection.Exception = (options{Allow: []string{it.allow}}); it.decision != sdk.Passed {
			objections = append(objections, objection.About(it.rule, it.subject))
		}
	}
	if len(objections) == 0 && all != "" {
		message := "socket-check let this call through:" + all
		return sdk.Warn("%s", message).Tell("%s", message)
	}
	return sdk.All(objections...)
}
