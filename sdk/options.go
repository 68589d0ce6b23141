package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/rba/rba/internal/layers"
)

// Options fills a struct, which holds the defaults, from the hook's section of the options files:
//
//	{"hooks": {"my-hook": {"limit": 3}}}
//
// It reads the options of the installed bundles, then the user's rba.json beside their settings,
// and then .claude/rba.json and .claude/rba.local.json in the project. A later value wins. A list
// replaces its default, and the lists of several files add up. Unknown keys are left for rba
// validate to report. A field called mode, modes, except or askOnRepeat takes that option away from the runner.
//
// A hook that the user installed for themselves also runs in projects that they do not trust. It
// never takes a field tagged `rba:"trusted"`, such as a command to run, from a project. If it is a
// guard, it takes only the fields tagged `rba:"tighten"`, so tag just the lists that add refusals.
func (e *Event) Options(options any) error { return e.OptionsOf(e.hook, options) }

// OptionsOf is like [Event.Options], for a hook that must agree with another on what those allow.
func (e *Event) OptionsOf(hook string, options any) error {
	target := reflect.ValueOf(options)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("options must be a pointer to a struct, not %T", options)
	}
	if hook == e.hook && e.state != nil {
		e.state.claim(target.Elem().Type())
	}
	return readOptions(options, hook, e.optionsFiles(), func(file layers.File, field reflect.StructField) bool {
		tag := field.Tag.Get("rba")
		if !file.InProject() || tag == "tighten" || !e.InstalledForUser() {
			return true
		}
		return tag != "trusted" && !e.guard
	})
}

// A fieldFilter says which options a file may set.
type fieldFilter func(layers.File, reflect.StructField) bool

// readOptions takes a pointer to a struct.
func readOptions(options any, hook string, files []layers.File, takes fieldFilter) error {
	target := reflect.ValueOf(options)
	merged := reflect.New(target.Elem().Type()).Elem()
	configured := map[int]bool{}
	for _, file := range files {
		section, err := file.Section(hook)
		if err != nil {
			return err
		}
		for i := range merged.NumField() {
			field := merged.Type().Field(i)
			if !field.IsExported() || !takes(file, field) {
				continue
			}
			name := optionName(field)
			if key := miscased(section, name); key != "" {
				return fmt.Errorf("%s: option %q must be spelled %q", file.Path, key, name)
			}
			raw, set := section[name]
			if !set || string(raw) == "null" {
				continue
			}
			value, err := decodeOption(file, field, raw)
			if err != nil {
				return fmt.Errorf("%s: option %q %w", file.Path, name, err)
			}
			merge(merged.Field(i), value)
			configured[i] = true
		}
	}
	for i := range configured {
		target.Elem().Field(i).Set(merged.Field(i))
	}
	return nil
}

// miscased returns the key that stands in a section in place of a name, with other capitals, or "".
func miscased(section map[string]json.RawMessage, name string) string {
	if section[name] != nil {
		return ""
	}
	for key := range section {
		if strings.EqualFold(key, name) {
			return key
		}
	}
	return ""
}

func optionName(field reflect.StructField) string {
	if name := jsonName(field); name != "" {
		return name
	}
	return strings.ToLower(field.Name[:1]) + field.Name[1:]
}

func decodeOption(file layers.File, field reflect.StructField, raw json.RawMessage) (reflect.Value, error) {
	value := reflect.New(field.Type)
	if err := json.Unmarshal(raw, value.Interface()); err != nil {
		return reflect.Value{}, errors.New(describeMismatch(err))
	}
	writtenByOthers := file.InProject() || file.Bundle != ""
	if path, ok := value.Interface().(*Path); ok && writtenByOthers && !path.insideProject() {
		return reflect.Value{}, fmt.Errorf("must be a relative path inside the project, not %q", *path)
	}
	return value.Elem(), nil
}

// merge lets lists add up, also within a map, and anything else replace what was there.
func merge(into, value reflect.Value) {
	switch {
	case value.Kind() == reflect.Slice && !into.IsNil():
		into.Set(reflect.AppendSlice(into, value))
	case value.Kind() == reflect.Map && !into.IsNil():
		for key, later := range value.Seq2() {
			entry := reflect.New(later.Type()).Elem()
			if earlier := into.MapIndex(key); earlier.IsValid() {
				entry.Set(earlier)
			}
			merge(entry, later)
			into.SetMapIndex(key, entry)
		}
	default:
		into.Set(value)
	}
}

func describeMismatch(err error) string {
	var mismatch *json.UnmarshalTypeError
	if !errors.As(err, &mismatch) {
		return "is not valid: " + err.Error()
	}
	want := "a number"
	switch mismatch.Type.Kind() {
	case reflect.String:
		want = "text"
	case reflect.Bool:
		want = "true or false"
	case reflect.Slice, reflect.Array:
		want = "a list"
	case reflect.Map, reflect.Struct:
		want = "an object"
	}
	if mismatch.Field != "" {
		want += fmt.Sprintf(" for %q", mismatch.Field)
	}
	return fmt.Sprintf("needs %s in place of this %s", want, mismatch.Value)
}
