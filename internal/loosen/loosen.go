// Package loosen tells whether a change to Claude Code's settings, or to rba's options, would turn
// off or loosen hooks. command-guard asks it before such a change, and rba doctor afterwards.
package loosen

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// A File is a kind of file that decides how hooks run.
type File struct {
	// Compare says how a new text is looser than the old, or returns "". A missing file has no text.
	Compare func(before, after string) string
	// words are in the name of every key that matters. Without any, every key does.
	words []string
	// onlyTightens reports whether adding to a list cannot loosen.
	onlyTightens func(list string) bool
}

// Concerns reports whether a piece of text names anything that matters to hooks.
func (f *File) Concerns(text string) bool {
	inText := func(word string) bool { return strings.Contains(text, word) }
	return len(f.words) == 0 || slices.ContainsFunc(f.words, inText)
}

// IsHarmless reports whether a jq filter only sets keys that do not matter, or adds to lists that tighten.
func (f *File) IsHarmless(filter string) bool {
	for stage := range strings.SplitSeq(strings.ReplaceAll(filter, "|=", "="), "|") {
		key, _, assigns := strings.Cut(stage, "=")
		list, adds := strings.CutSuffix(strings.TrimSpace(key), "+")
		list = strings.TrimSpace(list)
		tightens := adds && f.onlyTightens != nil && f.onlyTightens(list[strings.LastIndexByte(list, '.')+1:])
		setsOneKey := assigns && len(list) > 1 && list[0] == '.' && !strings.HasPrefix(stage[len(key):], "==")
		mayLoosen := !tightens && f.Concerns(stage)
		if !setsOneKey || mayLoosen {
			return false
		}
	}
	return true
}

// decode takes a blank file for an empty object.
func decode(text string, value any) bool {
	text = strings.TrimPrefix(text, "\ufeff")
	return strings.TrimSpace(text) == "" || json.Unmarshal([]byte(text), value) == nil
}

// canonical writes a value so that equal ones have equal text.
func canonical(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

// missing returns the first item of a list that another lacks.
func missing(list, from []any) (string, bool) {
	for _, item := range list {
		if !slices.ContainsFunc(from, func(other any) bool { return canonical(other) == canonical(item) }) {
			return canonical(item), true
		}
	}
	return "", false
}

// keysOf returns the keys of two maps, in order.
func keysOf[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
