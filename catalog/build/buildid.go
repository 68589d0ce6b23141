package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// A buildID is what the launcher needs to know of its entry. It is written as shell assignments,
// which the launcher reads without starting a process.
type buildID struct {
	entry, version string
	// digest is that of src/.
	digest string
	// guards are the hook:Event pairs that must not pass when the executable cannot be built.
	guards []string
	// always are the hooks that never step aside for another copy: guards without side effects.
	always []string
	// scripts are the files that need an executable bit.
	scripts []string
}

func (f *Folder) newBuildID(hooks []*catalog.Entry) buildID {
	id := buildID{entry: f.Name, version: f.Version}
	for _, hook := range hooks {
		for _, event := range guardedEvents(hook) {
			// Refusing a stop would loop, and a PermissionRequest that nobody answers is put to the user.
			if event != sdk.Stop && event != sdk.SubagentStop && event != sdk.PermissionRequest {
				id.guards = append(id.guards, hook.Name+":"+string(event))
			}
		}
		if slices.ContainsFunc(hook.Handlers, claude.Registration.IsGuard) && hook.Meta.SideEffects.None() {
			id.always = append(id.always, hook.Name)
		}
	}
	for _, file := range f.Files {
		if file.Executable && !strings.ContainsAny(file.Path, ":'\n") && !strings.Contains(file.Path, "node_modules/") {
			id.scripts = append(id.scripts, file.Path)
		}
	}
	return id
}

func (id buildID) text() []byte {
	var scripts strings.Builder
	for _, script := range id.scripts {
		scripts.WriteString(script + ":")
	}
	var text []byte
	for _, field := range [][2]string{
		{"entry", id.entry}, {"version", id.version}, {"digest", id.digest},
		{"guards", strings.Join(id.guards, " ")}, {"always", strings.Join(id.always, " ")}, {"scripts", scripts.String()},
	} {
		text = fmt.Appendf(text, "%s='%s'\n", field[0], strings.NewReplacer("'", "", "\n", " ").Replace(field[1]))
	}
	return text
}

// parseBuildID reads the fields that rba itself needs back.
func parseBuildID(data []byte) buildID {
	var id buildID
	for line := range strings.Lines(string(data)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		switch value = strings.Trim(value, "'"); key {
		case "version":
			id.version = value
		case "digest":
			id.digest = value
		case "scripts":
			id.scripts = strings.Split(strings.TrimSuffix(value, ":"), ":")
		}
	}
	return id
}

// ExecutableOf returns the path of the executable that the launcher looks for beside this
// build-id, or false for an entry with no Go hooks.
func ExecutableOf(buildID []byte, p Platform) (string, bool) {
	f := Folder{sourceDigest: parseBuildID(buildID).digest}
	return f.ExecutablePath(p), f.HasGo()
}

func guardedEvents(hook *catalog.Entry) []sdk.EventName {
	var events []sdk.EventName
	for _, r := range hook.Handlers {
		if r.IsGuard() && !slices.Contains(events, r.Event) {
			events = append(events, r.Event)
		}
	}
	return events
}
