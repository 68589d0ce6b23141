package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// An Imported is what became of the handlers that make up one hook.
type Imported struct {
	Name   string       `json:"name"`
	Status ImportStatus `json:"status"`
	// Line is where its first handler stands in the settings.
	Line int `json:"line"`
	// Files are the paths that were written.
	Files []string `json:"files,omitempty"`
	// Notes say why it was not imported, or what its author must see to.
	Notes []string `json:"notes,omitempty"`
}

// An ImportStatus says whether a hook became an entry.
type ImportStatus string

// The statuses of an import.
const (
	Created ImportStatus = "created"
	// Skipped hooks need no import: the catalog has them, or rba installed them.
	Skipped ImportStatus = "skipped"
	// Refused hooks cannot be imported as they are.
	Refused ImportStatus = "refused"
)

// Import makes an entry of each hook in a settings file, with copies of the files that it needs.
// Handlers that run the same script are one hook. The settings and the scripts are only read.
func Import(c *catalog.Catalog, from Origin) ([]Imported, error) {
	data, err := catalog.ReadPath(from.Settings)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; name the settings file to import", from.Settings)
	} else if err != nil {
		return nil, err
	}
	doc, err := jsondoc.ParseLoose(claude.SettingsText(data))
	if err != nil {
		return nil, jsondoc.InFile(from.Settings, err)
	}
	listed, err := claude.ReadEventMap(doc, doc.Root.Get("hooks"))
	if err != nil {
		return nil, jsondoc.InFile(from.Settings, err)
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf(`%s has no handlers under "hooks"`, from.Settings)
	}

	im := importer{Origin: from, catalog: c, settings: doc, taken: map[string]bool{}}
	var all []Imported
	for _, d := range im.drafts(listed) {
		imported, err := im.add(d)
		if err != nil {
			return all, err
		}
		all = append(all, imported)
	}
	return all, nil
}

type importer struct {
	Origin
	catalog  *catalog.Catalog
	settings *jsondoc.Doc
	// taken are the names that this import has given out.
	taken map[string]bool
}

// A draft is the handlers of one hook.
type draft struct {
	listed []claude.Listed
	// mentions are the files that each handler names.
	mentions [][]mention
}

func (im *importer) drafts(listed []claude.Listed) []*draft {
	var drafts []*draft
	byKey := map[string]*draft{}
	for _, l := range listed {
		mentions := im.mentionsIn(l.Handler)
		key := fmt.Sprintf("%q", []string{l.Handler.Command, strings.Join(l.Handler.Args, "\x00"), l.Handler.URL, l.Handler.Prompt,
			string(l.Handler.Other["server"]), string(l.Handler.Other["tool"])})
		if hook := catalog.HookOf(l.Handler); hook != "" {
			key = hook
		} else if len(mentions) > 0 {
			key = mentions[0].file
		}
		if byKey[key] == nil {
			byKey[key] = &draft{}
			drafts = append(drafts, byKey[key])
		}
		d := byKey[key]
		d.listed, d.mentions = append(d.listed, l), append(d.mentions, mentions)
	}
	return drafts
}

func (im *importer) add(d *draft) (Imported, error) {
	first := d.listed[0]
	result := Imported{Name: d.baseName(), Line: im.settings.Position(first.Node.Start).Line}
	if hook := catalog.HookOf(first.Handler); hook != "" {
		result.Name, result.Status, result.Notes = hook, Skipped, []string{"rba installed it from a catalog"}
		return result, nil
	}
	load, err := im.gather(slices.Concat(d.mentions...))
	if err != nil {
		result.Status, result.Notes = Refused, []string{err.Error()}
		return result, nil //nolint:nilerr // one hook's fault does not stop the others
	}
	if result.Notes = im.secretsIn(d, load); len(result.Notes) > 0 {
		result.Status = Refused
		return result, nil
	}

	for n := 1; ; n++ {
		name := numbered(result.Name, n)
		if im.taken[name] || im.hasHooksFolder(name) {
			continue
		}
		handlers, files := d.handlers(name, load), load.files(name)
		if im.holds(name, handlers, files) {
			im.taken[name] = true
			result.Name, result.Status, result.Notes = name, Skipped, []string{"the catalog has it already"}
			return result, nil
		}
		if checkNewName(im.catalog, name) != nil {
			continue
		}
		im.taken[name] = true
		described, err := im.describe(name, d, handlers, load.stays)
		if err != nil {
			return result, err
		}
		result.Name, result.Status, result.Notes = name, Created, slices.Concat(load.notes, im.missingIn(d), im.variablesIn(d, load))
		result.Files, err = create(im.catalog.Dir, inFolder(path.Join("hooks", name), append(described, files...)))
		return result, err
	}
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, n)
}

// hasHooksFolder reports whether installing under this name would meet something of the original's.
func (im *importer) hasHooksFolder(name string) bool {
	return isThere(filepath.Join(im.hooksFolder(), name))
}

// holds reports whether the catalog's hook of this name is what the import would write.
func (im *importer) holds(name string, handlers []claude.Registration, files []catalog.File) bool {
	if !isThere(filepath.Join(im.catalog.Dir, "hooks", name)) {
		return false
	}
	entry := im.catalog.ReadHook(path.Join("hooks", name))
	return slices.EqualFunc(entry.Handlers, handlers, claude.Registration.Equal) &&
		!slices.ContainsFunc(files, func(file catalog.File) bool {
			data, err := entry.ReadFile(file.Path)
			return err != nil || string(data) != string(file.Data)
		})
}

// missingIn names the scripts that a hook calls in vain.
func (im *importer) missingIn(d *draft) []string {
	var notes []string
	for _, l := range d.listed {
		for _, call := range im.calls(l.Handler) {
			for _, w := range call {
				if file := im.resolve(im.Project, w.value); im.hooksFolderOf(file) != "" && scriptName().MatchString(file) && !isThere(file) {
					notes = append(notes, "it runs "+im.show(file)+", which does not exist")
				}
			}
		}
	}
	return slices.Compact(notes)
}
