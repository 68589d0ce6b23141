package options

import (
	"encoding/json"
	"slices"

	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/loosen"
)

// Loosened says how the hook is looser under some layers than under others, or returns "". If any
// options are named, only those count.
func (h Hook) Loosened(before, after []layers.File, only ...string) string {
	return loosen.Options.Compare(h.flatten(before, only), h.flatten(after, only))
}

// flatten returns the one file that says for the hook what its defaults and these layers do.
func (h Hook) flatten(files []layers.File, only []string) string {
	section := map[string]any{}
	for _, file := range files {
		var own map[string]any
		_ = json.Unmarshal(file.Sections[h.Name], &own) // most files have nothing for it
		merge(section, own)
	}
	for _, option := range h.Own() {
		if value := option.Get("default"); value != nil && section[option.Key.Text] == nil {
			section[option.Key.Text] = value.Value()
		}
	}
	for name := range section {
		if len(only) > 0 && !slices.Contains(only, name) {
			delete(section, name)
		}
	}
	text, _ := json.Marshal(map[string]map[string]any{"hooks": {h.Name: section}}) // it came from JSON
	return string(text)
}

// merge lets lists add up and anything else replace, as a hook's reading of its options does.
func merge(into, later map[string]any) {
	for name, value := range later {
		switch value := value.(type) {
		case nil:
		case []any:
			earlier, _ := into[name].([]any)
			into[name] = append(append([]any{}, earlier...), value...)
		case map[string]any:
			if _, isObject := into[name].(map[string]any); !isObject {
				into[name] = map[string]any{}
			}
			merge(into[name].(map[string]any), value)
		default:
			into[name] = value
		}
	}
}
