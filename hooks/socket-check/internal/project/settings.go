package project

import (
	"iter"
	"path/filepath"
	"strings"

	"github.com/rba/rba/sdk/textfile"
)

// A setting is a key and its value, as written, in a section of an INI or TOML file.
type setting struct{ section, key, value string }

// read returns a file's text, or nothing for one that is missing or unreadable.
func read(path ...string) string {
	text, _ := textfile.Read(filepath.Join(path...))
	return text
}

// settings reads the part of INI and TOML that the two share. It serves to find names and
// addresses in the files of a dozen tools, for which a full parser of each would be too much.
func settings(text string) iter.Seq[setting] {
	return func(yield func(setting) bool) {
		var section, key string
		depth := 0 // of the brackets that are open in a value of several lines
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(withoutComment(line))
			if depth <= 0 && strings.HasPrefix(line, "[") {
				section, key = strings.Trim(line, "[] "), ""
				continue
			}
			// A line without a key goes on with the last one, as lists do in both formats.
			value := line
			if name, rest, ok := strings.Cut(line, "="); ok && depth <= 0 {
				key, value = unquote(name), strings.TrimSpace(rest)
			}
			if depth > 0 || strings.HasPrefix(value, "[") {
				depth += strings.Count(value, "[") - strings.Count(value, "]")
			}
			if value != "" && !yield(setting{section, key, value}) {
				return
			}
		}
	}
}

func withoutComment(line string) string {
	if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, ";") {
		return ""
	}
	line, _, _ = strings.Cut(line, " #")
	return line
}

func unquote(s string) string { return strings.Trim(s, " \t\n\"'") }

// quotedIn returns the quoted strings in a value.
func quotedIn(value string) (found []string) {
	for {
		start := strings.IndexAny(value, `"'`)
		if start < 0 {
			return found
		}
		var inside string
		inside, value, _ = strings.Cut(value[start+1:], value[start:start+1])
		found = append(found, inside)
	}
}

// upwards yields dir and then each folder above it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}
