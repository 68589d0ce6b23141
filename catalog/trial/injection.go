package trial

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// The canary is a program on the hook's PATH that only notes that it was run, and for which field.
const (
	canary       = "rba-canary"
	canaryScript = "#!/bin/sh\necho \"$1\" >>\"$0.log\"\n"
)

// withCanary returns the scenario with shell syntax in each field that Claude or a user can choose.
func withCanary(p scenario) scenario {
	p.twice, p.changeEvent = false, plantCanary
	return p
}

func plantCanary(s *scratch, payload claude.Payload) (claude.Payload, error) {
	bin := filepath.Join(s.dir, "bin")
	path := ""
	for _, variable := range s.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			path = value
		}
	}
	s.Env = append(s.Env, "PATH="+bin+string(os.PathListSeparator)+path)

	event, _ := claude.LookupEvent(payload.Event())
	fixed := []string{"hook_event_name", "session_id", "transcript_path", "cwd",
		"permission_mode", "type", "level", event.MatchField}
	planted := payload.MapText(func(field, text string) string {
		if slices.Contains(fixed, field) || strings.HasSuffix(field, "_id") {
			return text
		}
		// One of the two runs, whether the text lands between single quotes, double quotes or none.
		call := "$(" + canary + " " + strings.Map(wordOnly, field) + ")"
		call += "'" + call + "'"
		if filepath.IsAbs(text) { // it stays a file of the same kind, in the same folder
			return strings.TrimSuffix(text, filepath.Ext(text)) + call + filepath.Ext(text)
		}
		return text + " " + call
	})
	if from, to := fileOf(payload), fileOf(planted); strings.HasPrefix(from, s.dir) {
		_ = os.Link(from, to) // the file need not exist
	}
	return planted, writeFiles(bin, catalog.File{Path: canary, Data: []byte(canaryScript), Executable: true})
}

func wordOnly(r rune) rune {
	switch {
	case r == '_', r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z':
		return r
	}
	return -1
}

// canaryCalls returns the fields whose text ran.
func (s *scratch) canaryCalls() []string {
	log, _ := os.ReadFile(filepath.Join(s.dir, "bin", canary+".log")) // there is none if it never ran
	return slices.Compact(slices.Sorted(strings.FieldsSeq(string(log))))
}
