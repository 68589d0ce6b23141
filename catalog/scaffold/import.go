package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate"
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

	im := importer{Origin: from, catalog: c, settings: doc, private: from.privacy(), taken: map[string]bool{}}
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
	private  privacy
	// taken are the names that this import has given out.
	taken map[string]bool
}

// A draft is the handlers of one hook.
type draft struct {
	listed []claude.Listed
	// readings are what each handler names.
	readings []reading
}

func (im *importer) drafts(listed []claude.Listed) []*draft {
	var drafts []*draft
	byKey := map[string]*draft{}
	for _, l := range listed {
		named := im.read(l.Handler)
		key := fmt.Sprintf("%q", []string{
			l.Handler.Command, strings.Join(l.Handler.Args, "\x00"), l.Handler.URL, l.Handler.Prompt,
			string(l.Handler.Other["server"]), string(l.Handler.Other["tool"]),
		})
		if hook := catalog.HookOf(l.Handler); hook != "" {
			key = hook
		} else if len(named.mentions) > 0 {
			key = named.mentions[0].file
		}
		if byKey[key] == nil {
			byKey[key] = &draft{}
			drafts = append(drafts, byKey[key])
		}
		d := byKey[key]
		d.listed, d.readings = append(d.listed, l), append(d.readings, named)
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
	moving, err := im.filesOf(d)
	if err != nil {
		result.Status, result.Notes = Refused, []string{err.Error()}
		return result, nil //nolint:nilerr // one hook's fault does not stop the others
	}
	if result.Notes = im.secretsIn(d, moving); len(result.Notes) > 0 {
		result.Status = Refused
		return result, nil
	}

	for n := 1; ; n++ {
		name := numbered(result.Name, n)
		if im.taken[name] || im.hasHooksFolder(name) {
			continue
		}
		handlers, files := d.handlers(name, moving), moving.files(name)
		if im.holds(name, handlers, files) {
			im.taken[name] = true
			result.Name, result.Status, result.Notes = name, Skipped, []string{"the catalog has it already"}
			return result, nil
		}
		if checkNewName(im.catalog, name) != nil {
			continue
		}
		im.taken[name] = true
		described, err := im.describe(name, d, handlers)
		if err != nil {
			return result, err
		}
		entry := inFolder(path.Join("hooks", name), append(described, files...))
		if result.Notes = whyUnusable(entry); len(result.Notes) > 0 {
			result.Status = Refused
			return result, nil
		}
		result.Name, result.Status, result.Notes = name, Created, slices.Concat(moving.notes, im.variablesIn(d, moving))
		result.Files, err = create(im.catalog.Dir, entry)
		return result, err
	}
}

// filesOf returns the files that move with a hook, or the reason why it cannot be imported.
func (im *importer) filesOf(d *draft) (*movingFiles, error) {
	var mentions []mention
	var foreign []string
	for _, r := range d.readings {
		if len(r.missing) > 0 {
			return nil, fmt.Errorf("it runs %s, which does not exist", im.show(r.missing[0]))
		}
		if r.entersHooksFolder && len(r.mentions) == 0 {
			return nil, errors.New("it runs something in .claude/hooks, and rba cannot tell which files; " +
				"name its script in the command")
		}
		mentions, foreign = append(mentions, r.mentions...), append(foreign, r.foreign...)
	}
	moving, err := im.gather(mentions, im.private)
	if err != nil {
		return nil, err
	}
	for _, file := range foreign {
		moving.notef("it runs %s, which is the project's and is not copied, so each project that installs it must have that",
			im.show(file))
	}
	return moving, nil
}

// pathRules are those of rba validate by which an entry cannot find its own files.
var pathRules = []string{"missing-script", "path-outside-root", "wrong-placeholder"}

// whyUnusable says why an entry's handlers would not reach their scripts, or rba install would find it unsafe.
func whyUnusable(entry []catalog.File) []string {
	files := fstest.MapFS{}
	for _, file := range entry {
		files[file.Path] = &fstest.MapFile{Data: file.Data, Mode: file.Mode()}
	}
	report, err := validate.FS(files)
	if err != nil {
		return []string{err.Error()}
	}
	var causes []string
	for _, f := range report.Findings() {
		if f.Severity == validate.Error && slices.Contains(pathRules, f.Rule) {
			causes = append(causes, f.Message)
		} else if install.IsUnsafe(f) {
			causes = append(causes, fmt.Sprintf("%s; %s, and import again [%s]", placed(f), f.Hint, f.Rule))
		}
	}
	return slices.Compact(causes)
}

// placed puts a finding's script and line, which its copy has kept, before its message.
func placed(f validate.Finding) string {
	if name := path.Base(f.File); name != catalog.HooksFile {
		return fmt.Sprintf("%s:%d: %s", name, f.Line, f.Message)
	}
	return f.Message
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
