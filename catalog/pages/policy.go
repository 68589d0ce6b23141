package pages

import (
	"maps"
	"slices"

	"github.com/rba/rba/catalog/options"
)

// A HookRule is one of the things that a hook objects to.
type HookRule struct{ Name, Description string }

// HookRules returns the rules in a hook's code, by name.
func (e *Entry) HookRules() []HookRule {
	var rules []HookRule
	for _, name := range slices.Sorted(maps.Keys(e.Meta.Rules)) {
		rules = append(rules, HookRule{name, e.Meta.Rules[name]})
	}
	return rules
}

// A Configured is a hook, with what a bundle's options say of it.
type Configured struct {
	Hook string
	// Elsewhere is set for a hook that the bundle leaves to another entry.
	Elsewhere bool
	Settings  []options.Setting
}

// Policy returns the options that a bundle carries.
func (e *Entry) Policy() []Configured {
	var policy []Configured
	for _, setting := range options.Settings(e.BundleOptions) {
		if len(policy) == 0 || policy[len(policy)-1].Hook != setting.Hook {
			policy = append(policy, Configured{Hook: setting.Hook, Elsewhere: !slices.Contains(e.Includes, setting.Hook)})
		}
		last := &policy[len(policy)-1]
		last.Settings = append(last.Settings, setting)
	}
	return policy
}
