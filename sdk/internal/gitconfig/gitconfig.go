// Package gitconfig reads a setting from git's files, for a hook that must not start git to ask.
package gitconfig

import (
	"path/filepath"
	"strings"

	"github.com/rba/rba/sdk/textfile"
)

// Value returns the last value that the files give a key, and whether any does. It takes the
// condition of an includeIf to hold.
func Value(files []string, home, section, key string) (string, bool) {
	s := search{home: home, section: section, key: key}
	for _, file := range files {
		s.read(file)
	}
	return s.value, s.found
}

type search struct {
	home, section, key string
	value              string
	found              bool
	// files counts those that have been read, since they may include each other.
	files int
}

const maxFiles = 32

func (s *search) read(file string) {
	if s.files++; s.files > maxFiles {
		return
	}
	text, _ := textfile.Read(file) // most of the places have no file
	section := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		line = strings.TrimSpace(line)
		if header, opens := strings.CutPrefix(line, "["); opens {
			section, line, _ = strings.Cut(header, "]")
			section = strings.ToLower(section)
		}
		key, value, _ := strings.Cut(line, "=")
		switch key = strings.TrimSpace(key); {
		case section == s.section && strings.EqualFold(key, s.key):
			s.value, s.found = unquoted(value), true
		case strings.HasPrefix(section, "include") && strings.EqualFold(key, "path"):
			s.read(s.included(file, unquoted(value)))
		}
	}
}

func (s *search) included(by, name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		return filepath.Join(s.home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(by), name)
}

// unquoted reads a value's quotes and backslashes, up to any comment.
func unquoted(text string) string {
	var value strings.Builder
	inQuotes, escaped := false, false
	for _, char := range text {
		switch {
		case escaped && char == 'n':
			value.WriteByte('\n')
		case escaped && char == 't':
			value.WriteByte('\t')
		case escaped:
			value.WriteRune(char)
		case char == '"':
			inQuotes = !inQuotes
		case !inQuotes && (char == '#' || char == ';'):
			return strings.TrimSpace(value.String())
		case char != '\\':
			value.WriteRune(char)
		}
		escaped = !escaped && char == '\\'
	}
	return strings.TrimSpace(value.String())
}
