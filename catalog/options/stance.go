package options

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/ashook"
	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

// Off stands among the modes for a rule that is turned off, or that has an exception for everything.
const Off sdk.Mode = "off"

// A Stance is what each of an installed hook's rules does, under all its options. A hook that names
// no rules has one called "".
type Stance map[string]sdk.Mode

// A Copy is one installed copy of a hook, and the environment that it would run in.
type Copy struct {
	Hook
	// Project is the project's root, and Entry the folder of the entry that runs the hook.
	Project, Entry string
	Getenv         func(string) string
}

// ask stands in for the hook, so that the answer is the runner's own.
func (c Copy) ask(question func(*sdk.Event)) {
	set := map[string]string{"CLAUDE_PROJECT_DIR": c.Project, places.EntryVariable: c.Entry}
	ashook.Ask(sdk.Runner{Name: c.Name, Guards: []sdk.EventName{sdk.Setup}}, c.Getenv, set, question)
}

// Layers returns the files of options that the copy reads, the weakest first.
func (c Copy) Layers() (files []layers.File) {
	c.ask(func(e *sdk.Event) {
		files = layers.SiteOf(c.Project, e.ConfigDir(), c.Entry, c.Getenv(layers.DisableVariable)).Read()
		if e.InstalledForUser() { // a project can only tighten it
			files = slices.DeleteFunc(files, func(f layers.File) bool { return f.InProject() && !c.TakesRules() })
		}
	})
	return files
}

// Stance returns the mode of each of the copy's rules.
func (c Copy) Stance() Stance {
	var sections []*jsondoc.Node
	for _, file := range c.Layers() {
		if _, err := file.Section(c.Name); err != nil && c.TakesRules() {
			return Stance{records.FailureRule: sdk.Enforce} // it may have rules, and fails on every call
		}
		if doc, err := jsondoc.Parse(file.Sections[c.Name]); err == nil {
			sections = append(sections, doc.Root)
		}
	}
	rules := c.RuleNames(sections...)
	if len(rules) == 0 && !c.TakesRules() {
		rules = []string{""}
	}
	stance := Stance{}
	c.ask(func(e *sdk.Event) {
		off := c.turnedOff(e, rules)
		for _, rule := range rules {
			switch {
			case slices.Contains(off, rule), c.Shares("except") && e.Excepts(rule, "\x00any subject"):
				stance[rule] = Off
			case c.Shares("mode"):
				stance[rule] = e.Mode(rule)
			default:
				stance[rule] = sdk.Enforce
			}
		}
	})
	return stance
}

// turnedOff reads a list such as command-guard's "off". With all that it can name in it, and nothing
// denied, the rules that it cannot name have nothing left to guard either.
func (c Copy) turnedOff(e *sdk.Event, rules []string) []string {
	var lists struct {
		Off  []string
		Deny []json.RawMessage `rba:"tighten"`
	}
	_ = e.Options(&lists) // options that cannot be read turn nothing off
	nameable := c.schema().Find("/properties/off/items/enum").Items()
	isOn := func(rule *jsondoc.Node) bool { return !slices.Contains(lists.Off, rule.Text) }
	if len(nameable) > 0 && !slices.ContainsFunc(nameable, isOn) && len(lists.Deny) == 0 {
		return rules
	}
	return lists.Off
}

// Stops reports whether any rule can refuse or ask.
func (s Stance) Stops() bool { return s.count(sdk.Enforce)+s.count(sdk.AskFirst) > 0 }

func (s Stance) count(mode sdk.Mode) (n int) {
	for other := range maps.Values(s) {
		if other == mode {
			n++
		}
	}
	return n
}

// String sums the stance up, as in "watch" or "4 enforce, 1 ask".
func (s Stance) String() string {
	modes := []sdk.Mode{sdk.Enforce, sdk.AskFirst, sdk.Watch, Off}
	modes = slices.DeleteFunc(modes, func(mode sdk.Mode) bool { return s.count(mode) == 0 })
	switch len(modes) {
	case 0:
		return "no rules"
	case 1:
		return string(modes[0])
	}
	var parts []string
	for _, mode := range modes {
		parts = append(parts, fmt.Sprintf("%d %s", s.count(mode), mode))
	}
	return strings.Join(parts, ", ")
}
