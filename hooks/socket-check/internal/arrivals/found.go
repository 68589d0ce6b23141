package arrivals

import (
	"slices"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
)

// An Arrival is a package that would be fetched from a registry.
type Arrival struct {
	pkg.Package
	// Routes lead to the registries that settings name for it, which may well be the public one.
	Routes []settings.Route
	// IsNew is false for one that the project has already.
	IsNew bool
	// Locked are its versions in the project. If the registry's choice is one, nothing new arrives.
	Locked []string
	// File is the one that asks for it, or "" if the call itself does.
	File string
}

// Found is what a call would fetch. Folders and archives on disk are left out.
type Found struct {
	Packages []Arrival
	// Addresses are git repositories and URLs, which no registry vouches for.
	Addresses []string
	// Unknown are arguments, such as "$PACKAGE", whose value only running would tell.
	Unknown []string
	// Unread are files that list packages and cannot be read.
	Unread []Unread
}

// An Unread file has an error that finishes a sentence which starts with its name.
type Unread struct {
	Path string
	Err  error
}

// Empty reports whether nothing would be fetched.
func (f Found) Empty() bool {
	return len(f.Packages)+len(f.Addresses)+len(f.Unknown)+len(f.Unread) == 0
}

// add takes in what more has and known has not.
func (f *Found) add(more, known Found) {
	sameRegistry := func(a, b settings.Route) bool { return a.Registry == b.Registry }
	for _, a := range more.Packages {
		if !slices.ContainsFunc(known.Packages, func(old Arrival) bool {
			return old.Package == a.Package && slices.EqualFunc(old.Routes, a.Routes, sameRegistry)
		}) {
			f.Packages = append(f.Packages, a)
		}
	}
	f.Addresses = append(f.Addresses, without(more.Addresses, known.Addresses)...)
	f.Unknown = append(f.Unknown, without(more.Unknown, known.Unknown)...)
	f.Unread = append(f.Unread, without(more.Unread, known.Unread)...)
}

func without[T comparable](list, others []T) []T {
	return slices.DeleteFunc(list, func(item T) bool { return slices.Contains(others, item) })
}
