// Package buildid reads and writes an entry's build-id: all that the launcher needs to know of its
// entry, as shell assignments, which it reads without starting a process.
//
// An rba that stands in for an entry's executable reads one at every call, so this imports little.
package buildid

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// File is the name of the build-id in an entry's folder.
const File = places.BuildID

// Launcher is the version of the launcher, and so of the built entry, that rba writes. With version 1
// the source is a folder, a process runs one hook, and executables are compiled into the entry's folder.
const Launcher = 2

// An ID describes a built entry.
type ID struct {
	Launcher       int
	Entry, Version string
	// Always are the hooks that never step aside for another copy: the guards.
	Always []string
	// Scripts are the files that need an executable bit.
	Scripts []string
	// Refusers has hook:Event for each event on which a script can refuse, with :guard if its failure does too.
	Refusers []string
	// Watching are the Go hooks that the entry's options only let watch. They stop nothing when they cannot run.
	Watching []string

	// Digest is that of the Go module. It and all that follows are empty for an entry with no Go hooks.
	Digest string
	// Archive is the [Pin] of the source archive, decompressed.
	Archive string
	// Go is the oldest Go that compiles the module.
	Go string
	// Runners are the Go hooks, without their code.
	Runners []sdk.Runner
	// Included are those of them that come with rba, which can therefore run them.
	Included []string

	Origin
}

// An Origin is the built catalog that an installed entry came from, with executables that its builder compiled.
type Origin struct {
	// Dir is set for a folder. URL and Commit are set for a git repository, in which the entry is Folder.
	Dir                 string
	URL, Commit, Folder string
	// Pins has "os/arch=PIN" for each executable in the repository.
	Pins []string
}

// Pin identifies a file that the launcher checks before it uses it.
func Pin(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// DigestLength is that of a digest, in hex digits. Spelling checkers take shorter ones for words.
const DigestLength = 32

// Key names the entry's executable in the cache, which all projects share. What a catalog's builder compiled
// need not match its source, so it serves only the entries that were installed from there.
func (id ID) Key() string {
	if id.Dir == "" && len(id.Pins) == 0 {
		return id.Digest
	}
	sum := sha256.Sum256([]byte(id.Digest + "\n" + id.Dir + "\n" + strings.Join(id.Pins, " ")))
	return hex.EncodeToString(sum[:])[:DigestLength]
}

// Hooks returns the names of the Go hooks.
func (id ID) Hooks() []string {
	names := make([]string, len(id.Runners))
	for i, r := range id.Runners {
		names[i] = r.Name
	}
	return names
}

// AllIncluded reports whether the entry has Go hooks, and rba can run every one of them.
func (id ID) AllIncluded() bool { return len(id.Runners) > 0 && slices.Equal(id.Included, id.Hooks()) }

// Text returns the file.
func (id ID) Text() []byte {
	var text strings.Builder
	set := func(name string, words ...string) {
		if value := strings.Join(words, " "); value != "" {
			text.WriteString(name + "='" + strings.NewReplacer("'", quote, "\n", " ", "\r", " ").Replace(value) + "'\n")
		}
	}
	set("launcher", strconv.Itoa(id.Launcher))
	set("entry", id.Entry)
	set("version", id.Version)
	set("always", id.Always...)
	if len(id.Scripts) > 0 {
		set("scripts", strings.Join(id.Scripts, ":")+":")
	}
	set("refusers", id.Refusers...)
	set("watching", id.Watching...)
	set("digest", id.Digest)
	set("archive", id.Archive)
	set("go", id.Go)
	set("guards", id.guards()...)
	set("events", id.events()...)
	set("included", id.Included...)
	if id.Key() != id.Digest {
		set("key", id.Key())
	}
	set("dir", id.Dir)
	set("url", id.URL)
	set("commit", id.Commit)
	set("folder", id.Folder)
	set("pins", id.Pins...)
	return []byte(text.String())
}

// quote stands for ' between two of them.
const quote = `'\''`

// guards returns the hook:Event pairs that must not pass when there is no executable.
func (id ID) guards() []string {
	var guards []string
	for _, r := range id.Runners {
		if slices.Contains(id.Watching, r.Name) {
			continue
		}
		for _, event := range r.Guards {
			// A PermissionRequest that no hook answers is put to the user.
			if !event.LoopsOnRefusal() && event != sdk.PermissionRequest {
				guards = append(guards, r.Name+":"+string(event))
			}
		}
	}
	return guards
}

// events returns hook:Event:role:Tool|Tool for each event of each hook.
func (id ID) events() []string {
	var events []string
	for _, r := range id.Runners {
		for _, event := range r.Events {
			role := "hook"
			if slices.Contains(r.Guards, event) {
				role = "guard"
			}
			events = append(events, r.Name+":"+string(event)+":"+role+":"+strings.Join(r.Tools[event], "|"))
		}
	}
	return events
}

// Parse reads a build-id of any version, and passes over what it does not know.
func Parse(data []byte) ID {
	id := ID{Launcher: 1}
	for line := range strings.Lines(string(data)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		value = strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(value, "'"), "'"), quote, "'")
		id.set(name, value)
	}
	return id
}

func (id *ID) set(name, value string) {
	switch name {
	case "launcher":
		id.Launcher, _ = strconv.Atoi(value) // 0 is no version either
	case "entry":
		id.Entry = value
	case "version":
		id.Version = value
	case "always":
		id.Always = strings.Fields(value)
	case "scripts":
		id.Scripts = strings.FieldsFunc(value, func(r rune) bool { return r == ':' })
	case "refusers":
		id.Refusers = strings.Fields(value)
	case "watching":
		id.Watching = strings.Fields(value)
	case "digest":
		id.Digest = value
	case "archive":
		id.Archive = value
	case "go":
		id.Go = value
	case "events":
		for event := range strings.FieldsSeq(value) {
			id.addEvent(strings.Split(event, ":"))
		}
	case "included":
		id.Included = strings.Fields(value)
	case "dir":
		id.Dir = value
	case "url":
		id.URL = value
	case "commit":
		id.Commit = value
	case "folder":
		id.Folder = value
	case "pins":
		id.Pins = strings.Fields(value)
	}
}

func (id *ID) addEvent(parts []string) {
	if len(parts) < 4 {
		return
	}
	hook, event, role, tools := parts[0], sdk.EventName(parts[1]), parts[2], parts[3]
	if last := len(id.Runners) - 1; last < 0 || id.Runners[last].Name != hook {
		id.Runners = append(id.Runners, sdk.Runner{Name: hook, Tools: map[sdk.EventName][]string{}})
	}
	r := &id.Runners[len(id.Runners)-1]
	if r.Events = append(r.Events, event); role == "guard" {
		r.Guards = append(r.Guards, event)
	}
	if tools != "" {
		r.Tools[event] = strings.Split(tools, "|")
	}
}
