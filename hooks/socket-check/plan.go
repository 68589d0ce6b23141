package socketcheck

import (
	"slices"

	"github.com/rba/rba/hooks/socket-check/internal/arrivals"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
)

// A privateArrival is a package whose name must not leave this machine.
type privateArrival struct {
	arrivals.Arrival
	// route leads to a registry that is not public. It is nil where the option "private" lists the name.
	route *settings.Route
}

// splitByPrivacy decides, before any request is made, which names may be looked up. A name that is private
// to one command of a line is private to all.
func splitByPrivacy(all []arrivals.Arrival, opts options) (public []arrivals.Arrival, private []privateArrival) {
	privateRoutes := map[string]*settings.Route{}
	for _, a := range all {
		if i := slices.IndexFunc(a.Routes, opts.leadsToPrivateRegistry); i >= 0 && privateRoutes[a.Key()] == nil {
			privateRoutes[a.Key()] = &a.Routes[i]
		}
	}
	for _, a := range withoutRepeats(all) {
		switch route := privateRoutes[a.Key()]; {
		case opts.isPrivate(a.Package):
			private = append(private, privateArrival{a, nil})
		case route != nil:
			private = append(private, privateArrival{a, route})
		default:
			public = append(public, a)
		}
	}
	return public, private
}

func (o options) leadsToPrivateRegistry(route settings.Route) bool {
	return !settings.IsPublic(route.Registry) && !o.isMirror(route.Registry)
}

// withoutRepeats lists each package once. It is new if it is new in any folder.
func withoutRepeats(all []arrivals.Arrival) (once []arrivals.Arrival) {
	positions := map[pkg.Package]int{}
	for _, a := range all {
		i, isListed := positions[a.Package]
		switch {
		case !isListed:
			positions[a.Package], once = len(once), append(once, a)
		case a.IsNew && (!once[i].IsNew || len(a.Locked) == 0):
			once[i] = a
		}
	}
	return once
}
