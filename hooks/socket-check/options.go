package socketcheck

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk"
)

type options struct {
	Clean   string   `json:"clean,omitempty"`
	Private []string `json:"private,omitempty" rba:"tighten"`
	Mirrors []string `json:"mirrors,omitempty"`
	Allow   []string `json:"allow,omitempty"`
}

func readOptions(e *sdk.Event) (options, error) {
	opts := options{Clean: "ask"}
	if err := e.Options(&opts); err != nil {
		return opts, err
	}
	for _, glob := range opts.Private {
		if _, err := path.Match(glob, ""); err != nil {
			return opts, fmt.Errorf(`option "private" has %q, which is not a glob`, glob)
		}
	}
	return opts, nil
}

func (o options) isPrivate(p pkg.Package) bool {
	return slices.ContainsFunc(o.Private, func(glob string) bool { return p.Ecosystem.Matches(glob, p.Name) })
}

func (o options) isMirror(registry string) bool {
	return slices.ContainsFunc(o.Mirrors, func(mirror string) bool {
		return strings.EqualFold(settings.Host(mirror), settings.Host(registry))
	})
}

// allowsName reports whether the option allow has a package with no version: npm:is-odd, or npm:@acme/*.
func (o options) allowsName(p pkg.Package) bool {
	return slices.ContainsFunc(o.Allow, func(entry string) bool {
		glob, ok := strings.CutPrefix(entry, string(p.Ecosystem)+":")
		return ok && p.Ecosystem.Matches(glob, p.Name)
	})
}

// allowsVersion reports whether it has this very version: npm:is-odd@3.0.1.
func (o options) allowsVersion(p pkg.Package) bool { return slices.Contains(o.Allow, withVersion(p)) }

func withVersion(p pkg.Package) string { return p.Key() + "@" + p.Version }
