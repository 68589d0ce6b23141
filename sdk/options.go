package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
)

// Options fills a struct, which holds the defaults, from the hook's section of the options files:
//
//	{"hooks": {"my-hook": {"limit": 3}}}
//
// It reads the user's rba.json beside their settings, then .claude/rba.json and
// .claude/rba.local.json in the project. A later value wins. A list replaces its default, and the
// lists of several files add up. Unknown keys are left for rba validate to report.
//
// A project cannot loosen a guard that the user installed for themselves. Such a guard takes only
// the fields tagged `rba:"tighten"` from the project, so tag just the lists that add refusals.
func (e *Event) Options(options any) error {
	target := reflect.ValueOf(options)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("options must be a pointer to a struct, not %T", options)
	}
	merged := reflect.New(target.Elem().Type()).Elem()
	configured := map[int]bool{}
	for _, file := range e.optionsFiles() {
		section, err := readSection(file.path, e.hook)
		if err != nil {
			return err
		}
		if len(section) == 0 {
			continue
		}
		tightenOnly := file.ofProject && e.isUsersOwnGuard()
		for i := range merged.NumField() {
			field := merged.Type().Field(i)
			value, err := file.decode(field, section, tightenOnly)
			if err != nil {
				return fmt.Errorf("%s: %w", file.path, err)
			}
			if value.IsValid() {
				merge(merged.Field(i), value)
				configured[i] = true
			}
		}
	}
	for i := range configured {
		target.Elem().Field(i).Set(merged.Field(i))
	}
	return nil
}

type optionsFile struct {
	path      string
	ofProject bool
}

func (e *Event) optionsFiles() []optionsFile {
	var files []optionsFile
	config := e.ConfigDir()
	if config != "" {
		files = append(files, optionsFile{path: filepath.Join(config, "rba.json")})
	}
	project := filepath.Join(e.settingsRoot(), ".claude")
	if project != filepath.Clean(config) {
		files = append(files, optionsFile{path: filepath.Join(project, "rba.json"), ofProject: true})
	}
	return append(files, optionsFile{path: filepath.Join(project, "rba.local.json"), ofProject: true})
}

// InstalledForUser reports whether the hook runs from the user's settings folder, where plugins
// are cached too, and so may be called in projects that never asked for it.
func (e *Event) InstalledForUser() bool {
	executable, _ := filepath.Abs(e.process.Executable)
	return e.ConfigDir() != "" && Within(RealPath(e.ConfigDir()), RealPath(executable))
}

func (e *Event) isUsersOwnGuard() bool { return e.guard && e.InstalledForUser() }

// decode returns the file's value for a field, or the zero Value when it has none that counts.
func (f optionsFile) decode(field reflect.StructField, section map[string]json.RawMessage, tightenOnly bool) (reflect.Value, error) {
	key := jsonName(field)
	if key == "" {
		key = strings.ToLower(field.Name[:1]) + field.Name[1:]
	}
	raw, set := section[key]
	if !set || string(raw) == "null" || !field.IsExported() ||
		tightenOnly && field.Tag.Get("rba") != "tighten" {
		return reflect.Value{}, nil
	}
	value := reflect.New(field.Type)
	if err := json.Unmarshal(raw, value.Interface()); err != nil {
		return reflect.Value{}, fmt.Errorf("option %q %s", key, describeMismatch(err))
	}
	if path, ok := value.Interface().(*Path); ok && f.ofProject && !path.insideProject() {
		return reflect.Value{}, fmt.Errorf("option %q must be a relative path inside the project, not %q", key, *path)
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

func readSection(path, hook string) (map[string]json.RawMessage, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, byteOrderMark)
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	var file struct {
		Hooks map[string]json.RawMessage `json:"hooks"`
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal(data, &file); errors.As(err, &syntax) {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: options must be plain JSON in UTF-8: %w", path, line, err)
	} else if err != nil {
		return nil, fmt.Errorf(`%s: options must have the form {"hooks": {%q: {...}}}`, path, hook)
	}
	var section map[string]json.RawMessage
	if raw := file.Hooks[hook]; raw != nil && json.Unmarshal(raw, &section) != nil {
		return nil, fmt.Errorf("%s: the options of %s must be an object", path, hook)
	}
	return section, nil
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
	return fmt.Sprintf("needs %s in place of this %s", want, mismatch.Value)
}
