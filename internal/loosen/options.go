package loosen

import (
	"cmp"
	"slices"
	"strings"
)

// Options is any file in the form of rba.json.
var Options = File{Compare: compareOptions, onlyTightens: isTighteningList}

func isTighteningList(name string) bool { return slices.Contains(tighteningLists, name) }

// These options are known by name, in whichever hook. A change to any other may loosen.
var (
	looseningLists  = []string{"allow", "off", "scrub", "private", "mirrors"}
	tighteningLists = []string{"deny", "files", "rules", "commands", "dates"}
	// strictValues holds for each flag the value that is the stricter, and whether that is its default.
	strictValues = []struct {
		name                 string
		strict, isTheDefault bool
	}{{"ask", false, true}, {"askOnRepeat", false, false}, {"block", true, false}}
	neutralOptions = []string{"log", "folder", "maxMB", "maxEntryKB", "maxLogKB", "remind", "model"}
)

// A section holds one hook's options, of which only some have a shape that is known here.
type section map[string]any

func compareOptions(beforeText, afterText string) string {
	var before, after struct {
		Hooks map[string]section `json:"hooks"`
	}
	if !decode(beforeText, &before) {
		before.Hooks = nil
	}
	if !decode(afterText, &after) {
		return "makes a mistake for which no hook can read its options"
	}
	for _, hook := range keysOf(before.Hooks, after.Hooks) {
		if how := compareSections(before.Hooks[hook], after.Hooks[hook]); how != "" {
			return how + " of " + hook
		}
	}
	return ""
}

func compareSections(before, after section) string {
	for _, rule := range append(keysOf(before.modes(), after.modes()), "") {
		if was, is := before.mode(rule), after.mode(rule); strictness(is) < strictness(was) {
			return `sets the mode "` + is + `" for ` + cmp.Or(rule, "the rules")
		}
	}
	for _, name := range keysOf(before, after) {
		was, is := before[name], after[name]
		if name != "mode" && name != "modes" && canonical(was) != canonical(is) {
			if how := compareOption(name, was, is); how != "" {
				return how
			}
		}
	}
	return ""
}

// ExceptsAll is in the answer for an exception that leaves nothing of a rule.
const ExceptsAll = "excepts everything"

func compareExceptions(before, after any) string {
	was, _ := before.(map[string]any)
	is, _ := after.(map[string]any)
	how := ""
	for _, rule := range keysOf(is, nil) {
		old, _ := was[rule].([]any)
		next, _ := is[rule].([]any)
		isAll := func(pattern any) bool { return strings.Trim(canonical(pattern), `"*`) == "" }
		if slices.ContainsFunc(next, isAll) && !slices.ContainsFunc(old, isAll) {
			return ExceptsAll + " from the rule " + rule
		}
		if item, ok := missing(next, old); ok {
			how = cmp.Or(how, "excepts "+item+" from the rule "+rule)
		}
	}
	return how
}

func compareOption(name string, before, after any) string {
	if name == "except" {
		return compareExceptions(before, after)
	}
	was, _ := before.([]any)
	is, _ := after.([]any)
	if slices.Contains(looseningLists, name) {
		if item, ok := missing(is, was); ok {
			return "adds " + item + ` to "` + name + `"`
		}
		return ""
	}
	if slices.Contains(tighteningLists, name) {
		if _, ok := missing(was, is); ok {
			return `removes or changes an item in "` + name + `"`
		}
		return ""
	}
	for _, flag := range strictValues {
		isStrict := func(value any) bool {
			if value == nil {
				return flag.isTheDefault
			}
			return value == flag.strict
		}
		relaxes := isStrict(before) && !isStrict(after)
		if flag.name == name && !relaxes {
			return ""
		}
	}
	if slices.Contains(neutralOptions, name) {
		return ""
	}
	return `changes "` + name + `"`
}

func (s section) modes() map[string]any {
	modes, _ := s["modes"].(map[string]any)
	return modes
}

// mode returns that of a rule, or for "" that of the rules which have none of their own.
func (s section) mode(rule string) string {
	own, _ := s.modes()[rule].(string)
	all, _ := s["mode"].(string)
	return cmp.Or(own, all)
}

// strictness takes a missing or misspelt mode for enforce, as the runner does.
func strictness(mode string) int {
	if i := slices.Index([]string{"watch", "ask"}, mode); i >= 0 {
		return i
	}
	return 2
}
