package scaffold

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk/secret"
)

var credentialHeader = lazy.Regexp(`(?i)authorization|token|secret|api-?key|cookie`)

// secretsIn says where a hook holds secrets, without repeating them. A catalog is for sharing, so
// such a hook is not imported.
func (im *importer) secretsIn(d *draft, moving *movingFiles) []string {
	var notes []string
	report := func(file string, line int, what string) {
		notes = append(notes, fmt.Sprintf(
			"%s:%d holds a secret (%s); read it from an environment variable, and import again", im.show(file), line, what))
	}
	for _, l := range d.listed {
		line, before := im.settings.Position(l.Node.Start).Line, len(notes)
		// Escapes in the JSON would hide the quotes around a value in a command.
		for _, text := range []string{string(im.settings.Raw(l.Node)), l.Handler.Command, strings.Join(l.Handler.Args, " ")} {
			if found := secret.Find(text); len(found) > 0 && len(notes) == before {
				report(im.Settings, line, found[0].Kind)
			}
		}
		for _, header := range l.Node.Get("headers").Members() {
			if credentialHeader().MatchString(header.Key.Text) && !strings.Contains(header.Str(), "$") && len(notes) == before {
				report(im.Settings, line, "the header "+header.Key.Text)
			}
		}
	}
	for _, original := range slices.Sorted(maps.Keys(moving.byOriginal)) {
		text := string(moving.byOriginal[original].Data)
		if catalog.IsPrivate(filepath.ToSlash(original)) {
			notes = append(notes, fmt.Sprintf(
				"it uses %s, which is a file of secrets; pass them in the environment, and import again", im.show(original)))
		} else if found := secret.Find(text); len(found) > 0 {
			report(original, 1+strings.Count(text[:found[0].Start], "\n"), found[0].Kind)
		}
	}
	return notes
}

// variablesIn names the variables that a hook gets from the settings' "env", which is not copied.
func (im *importer) variablesIn(d *draft, moving *movingFiles) []string {
	var texts, notes []string
	for _, l := range d.listed {
		texts = append(texts, string(im.settings.Raw(l.Node)))
	}
	for _, file := range moving.byOriginal {
		texts = append(texts, string(file.Data))
	}
	for _, variable := range im.settings.Root.Get("env").Members() {
		name := variable.Key.Text
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, name) }) {
			notes = append(notes, fmt.Sprintf(
				`it reads %s, which the settings set under "env"; each project that installs it must set that too`, name))
		}
	}
	return notes
}
