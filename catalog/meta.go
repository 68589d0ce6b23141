package catalog

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"

	"github.com/rba/rba/catalog/claude"
)

// The files of a catalog, of a standalone hook and of a bundle, each relative to its folder.
const (
	InfoFile        = "catalog.json"
	MarketplaceFile = ".claude-plugin/marketplace.json"

	HooksFile = "hooks.json"
	MetaFile  = "meta.json"
	TestsFile = "tests.yaml"

	PluginFile      = claude.PluginFile
	PluginHooksFile = claude.PluginHooksFile
	BundleMetaFile  = "rba-meta.json"
	ReadmeFile      = "README.md"
)

// Info is a catalog's catalog.json, which is optional.
type Info struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Owner       string `json:"owner,omitempty"`
	// Source is what users pass to rba install --from.
	Source string `json:"source,omitempty"`
	// GetRBA tells the readers of the catalog's pages how to get rba.
	GetRBA string `json:"getRba,omitempty"`
	// Facets, for each list that is not empty, are the only values that entries may use.
	Facets Facets `json:"facets,omitzero"`
}

// PublicSource returns the source without the token that a URL from git's configuration may hold.
func (i Info) PublicSource() string {
	place, ref := SplitRef(i.Source)
	return strings.TrimSuffix(WithoutCredentials(place)+"#"+ref, "#")
}

// Meta is a hook's meta.json. A bundle's comes from its plugin.json and rba-meta.json.
type Meta struct {
	Name        string `json:"name"`
	Version     string `json:"version,omitempty"`
	Description string `json:"description"`
	Why         string `json:"why,omitempty"`
	// Primitive marks a cross-cutting foundation.
	Primitive bool `json:"primitive,omitempty"`
	Facets
	// SideEffects is nil where the author has not said, and empty where there are none.
	SideEffects *SideEffects `json:"sideEffects,omitempty"`
	Disable     string       `json:"disable,omitempty"`
	// Rules say, by its name, what each of a Go hook's rules objects to.
	Rules map[string]string `json:"rules,omitempty"`
	// Options is a JSON Schema, with defaults.
	Options json.RawMessage `json:"options,omitempty"`
	// Waivers give the reason for each rule that does not apply.
	Waivers map[string]string `json:"waivers,omitempty"`
}

// BundleMeta is a bundle's rba-meta.json.
type BundleMeta struct {
	Primitive bool `json:"primitive,omitempty"`
	Facets
	// Hooks names the standalone hooks that the bundle includes.
	Hooks []string `json:"hooks"`
	// Options are for hooks, its own or others; see [OptionSections].
	Options json.RawMessage   `json:"options,omitempty"`
	Waivers map[string]string `json:"waivers,omitempty"`
}

// SideEffects are what a hook does besides answering, in short phrases.
type SideEffects struct {
	Writes  []string `json:"writes,omitempty"`
	Runs    []string `json:"runs,omitempty"`
	Network []string `json:"network,omitempty"`
}

// None reports whether the author declared that there are no side effects.
func (s *SideEffects) None() bool { return s != nil && len(s.Writes)+len(s.Runs)+len(s.Network) == 0 }

// String sums the side effects up in one line.
func (s *SideEffects) String() string {
	if s == nil {
		return "not declared"
	}
	if s.None() {
		return "none"
	}
	var parts []string
	for i, effects := range [][]string{s.Writes, s.Runs, s.Network} {
		if len(effects) > 0 {
			parts = append(parts, []string{"writes", "runs", "calls"}[i]+" "+strings.Join(effects, ", "))
		}
	}
	return strings.Join(parts, "; ")
}

// Facets are the five lists by which entries are found.
type Facets struct {
	Platforms   []string `json:"platforms"`
	Disciplines []string `json:"disciplines"`
	Lifecycle   []string `json:"lifecycle"`
	Tags        []string `json:"tags"`
	Outcomes    []string `json:"outcomes"`
}

// A Facet is one of the lists of [Facets].
type Facet struct {
	// Name is its key in JSON, and Singular names one value, as in a flag.
	Name, Singular string
	Values         *[]string
}

// All returns the five facets in their usual order.
func (f *Facets) All() []Facet {
	return []Facet{
		{"platforms", "platform", &f.Platforms},
		{"disciplines", "discipline", &f.Disciplines},
		{"lifecycle", "lifecycle", &f.Lifecycle},
		{"tags", "tag", &f.Tags},
		{"outcomes", "outcome", &f.Outcomes},
	}
}

// Empty reports whether no facet has a value.
func (f *Facets) Empty() bool {
	return !slices.ContainsFunc(f.All(), func(facet Facet) bool { return len(*facet.Values) > 0 })
}

// Filled returns the facets with empty lists in place of nil ones, which JSON would write as null.
func (f *Facets) Filled() Facets {
	filled := *f
	for _, facet := range filled.All() {
		*facet.Values = append([]string{}, *facet.Values...)
	}
	return filled
}

var (
	kebabCase = lazy.Regexp(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	plainName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)
)

// CheckName says what is wrong with the name of a new entry.
func CheckName(name string) error {
	const longest = 64
	switch {
	case !kebabCase().MatchString(name) || len(name) > longest:
		return fmt.Errorf("%q is not a valid name; use up to %d lowercase letters, digits and single hyphens, "+
			"starting with a letter, as in no-force-push", name, longest)
	case claude.IsReservedName(name):
		return fmt.Errorf("%q is not a valid name; Claude Code reserves those that start with claude- or anthropic-", name)
	case name == "internal" || name == "vendor" || name == "testdata":
		return fmt.Errorf("%q is not a valid name; Go reserves folders of that name", name)
	}
	return nil
}

// IsSafeName reports whether a name, even one that [CheckName] would not give a new entry, can
// stand as a folder's name and as a bare word in a command.
func IsSafeName(name string) bool { return plainName().MatchString(name) }
