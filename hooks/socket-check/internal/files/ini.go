package files

import "strings"

// A Setting is a key and its value.
type Setting struct{ Section, Key, Value string }

// Assignments reads the KEY=value lines of an .npmrc, a .env or a shell script.
func Assignments(text string) (settings []Setting) {
	for line := range strings.Lines(text) {
		line = strings.TrimPrefix(WithoutComment(line), "export ")
		if key, value, ok := strings.Cut(line, "="); ok && line[0] != ';' {
			value, _, _ = strings.Cut(value, " ;")
			settings = append(settings, Setting{Key: Unquoted(key), Value: Unquoted(value)})
		}
	}
	return settings
}

// INI reads Python's dialect, as in pip.conf and setup.cfg. A key ends at = or :, and its value
// goes on over the lines that are indented further. Each of these gives a Setting of its own.
func INI(text string) (settings []Setting) {
	var current Setting
	keyIndent := 0
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		line = WithoutComment(line)
		end := strings.IndexAny(line, "=:")
		switch {
		case line == "" || line[0] == ';':
			continue
		case current.Key != "" && indent > keyIndent:
			current.Value = line
		case line[0] == '[':
			current = Setting{Section: strings.Trim(line, "[] ")}
			continue
		case end < 0:
			continue
		default:
			current.Key = strings.ToLower(strings.TrimSpace(line[:end]))
			current.Value, keyIndent = strings.TrimSpace(line[end+1:]), indent
		}
		if current.Value != "" {
			settings = append(settings, current)
		}
	}
	return settings
}
