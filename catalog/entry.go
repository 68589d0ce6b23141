package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// A Kind tells a standalone hook from a bundle.
type Kind string

// The kinds of entry.
const (
	Hook   Kind = "hook"
	Bundle Kind = "bundle"
)

// An Entry is a standalone hook, or a bundle, which is a Claude Code plugin.
type Entry struct {
	Catalog *Catalog
	// Dir is the entry's folder in the catalog's file system.
	Dir string
	// Name is a hook's folder name, or the name in a bundle's plugin.json.
	Name string
	Kind Kind
	// Built is set on what rba build wrote, which is laid out as a plugin whatever its kind.
	Built bool
	Meta  Meta
	// Handlers are those in the entry's own files. A bundle's include the ones that rba wrote there
	// for its hooks, which [HookOf] tells from its author's.
	Handlers []claude.Registration
	// Includes names a bundle's standalone hooks.
	Includes []string
	// BundleOptions are those that a bundle carries, as an object with each hook's under its name, or nil.
	BundleOptions json.RawMessage
	// Err is the first fault that keeps the entry from loading. The other fields hold what could be read.
	Err error

	// manifest is a plugin's plugin.json, and listing its place in a marketplace. It may have neither.
	manifest *jsondoc.Node
	listing  Listing
	// skills, if set, are the only places of a plugin's skills.
	skills []string
	// isOneSkill is set where a folder such as agents/ is no part of the entry, or is the skill's own.
	isOneSkill bool
}

// Hooks returns the standalone hooks that the entry brings: itself, or those that a bundle includes.
func (e *Entry) Hooks() ([]*Entry, error) {
	if e.Kind == Hook {
		return []*Entry{e}, nil
	}
	var hooks []*Entry
	for i, name := range e.Includes {
		if slices.Index(e.Includes, name) < i {
			continue
		}
		if e.Built {
			hooks = append(hooks, e.builtHook(name))
			continue
		}
		hook, err := e.Catalog.FindHook(name)
		if err != nil {
			return hooks, fmt.Errorf("%s: %w", e.Path(BundleMetaFile), err)
		}
		hooks = append(hooks, hook)
	}
	return hooks, nil
}

// OwnHandlers returns the entry's handlers, less those of the hooks that it includes.
func (e *Entry) OwnHandlers() []claude.Registration {
	return slices.DeleteFunc(slices.Clone(e.Handlers), func(r claude.Registration) bool {
		return e.IsGenerated(r.Handler)
	})
}

// IsGenerated reports whether rba wrote a handler of this bundle for a hook that it includes, or once did.
func (e *Entry) IsGenerated(h claude.Handler) bool {
	hook := HookOf(h)
	return e.Kind == Bundle && hook != "" && hook != e.Name && (len(e.Includes) > 0 || e.Has(BundleMetaFile))
}

// Events returns the events that the entry has handlers for, each once.
func (e *Entry) Events() []sdk.EventName {
	var events []sdk.EventName
	for _, r := range e.Handlers {
		if !slices.Contains(events, r.Event) {
			events = append(events, r.Event)
		}
	}
	return events
}

// Path returns the name of one of the entry's files, for messages and for the operating system.
func (e *Entry) Path(file string) string { return filepath.Join(e.Catalog.Dir, e.Dir, file) }

// Has reports whether the entry has a file or folder.
func (e *Entry) Has(file string) bool { return exists(e.Catalog.FS, path.Join(e.Dir, file)) }

// ReadFile returns one of the entry's files.
func (e *Entry) ReadFile(file string) ([]byte, error) {
	data, err := ReadFile(e.Catalog.FS, path.Join(e.Dir, file))
	if err != nil {
		return nil, e.fileError(file, err)
	}
	return data, nil
}

func readHook(c *Catalog, dir string) *Entry {
	e := &Entry{Catalog: c, Dir: dir, Name: path.Base(dir), Kind: Hook}
	e.checkName()
	for _, file := range []string{HooksFile, MetaFile} {
		if !e.Has(file) {
			e.fail(file, errors.New("the file is missing"))
		}
	}
	e.decode(MetaFile, &e.Meta)
	if doc := e.parse(HooksFile); doc != nil {
		e.readEventMap(HooksFile, doc, EventMap(doc))
	}
	return e
}

// EventMap returns the event map of a standalone hooks.json, which may be bare or wrapped.
func EventMap(doc *jsondoc.Doc) *jsondoc.Node {
	if wrapped := doc.Root.Get("hooks"); wrapped != nil {
		return wrapped
	}
	return doc.Root
}

func (e *Entry) readEventMap(file string, doc *jsondoc.Doc, events *jsondoc.Node) {
	listed, err := claude.ReadEventMap(doc, events)
	e.fail(file, err)
	for _, l := range listed {
		e.Handlers = append(e.Handlers, l.Registration)
	}
}

// parse returns nil for a file that is absent, or that is not JSON, which is then the entry's Err.
func (e *Entry) parse(file string) *jsondoc.Doc {
	if !e.Has(file) {
		return nil
	}
	data, err := e.ReadFile(file)
	if err != nil {
		if e.Err == nil {
			e.Err = err
		}
		return nil
	}
	doc, err := jsondoc.Parse(data)
	e.fail(file, err)
	if keeper, ok := e.Catalog.FS.(docKeeper); ok && err == nil {
		keeper.KeepDoc(path.Join(e.Dir, file), doc)
	}
	return doc
}

// A docKeeper is a file system whose user will need the entries' JSON files too, and so need not parse them again.
type docKeeper interface {
	KeepDoc(name string, doc *jsondoc.Doc)
}

func (e *Entry) decode(file string, into any) *jsondoc.Doc {
	doc := e.parse(file)
	if doc != nil {
		e.fail(file, doc.Decode(doc.Root, into))
	}
	return doc
}

func (e *Entry) checkName() {
	if !IsSafeName(e.Name) {
		e.fail(".", fmt.Errorf("%q cannot be an entry's name; use letters, digits and hyphens", e.Name))
	}
}

func (e *Entry) fail(file string, err error) {
	if err != nil && e.Err == nil {
		e.Err = jsondoc.InFile(e.Path(file), err)
	}
}

func (e *Entry) fileError(file string, err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	if err.Error() == "path escapes from parent" { // os.Root does not export this error
		err = errors.New("it is a symbolic link that is absolute or leads outside the catalog")
	}
	return fmt.Errorf("%s: %w", e.Path(file), err)
}
