package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/conflict"
	"github.com/rba/rba/internal/places"
)

func newLock() *Lock { return &Lock{Format: Format, Entries: map[string]*Record{}} }

// ReadLock returns the scope's lock, which is empty when there is no such file.
func (s *Scope) ReadLock() (*Lock, error) {
	data, exists, err := readFile(s.LockPath())
	if err != nil || !exists {
		return newLock(), err
	}
	lock, err := s.parseLock(data)
	if err != nil {
		return nil, jsondoc.InFile(s.LockPath(), err)
	}
	return lock, nil
}

func (s *Scope) parseLock(data []byte) (*Lock, error) {
	doc, err := s.parseJSON(data)
	if err != nil {
		return nil, err
	}
	format := doc.Root.Get("format")
	if !format.Is(jsondoc.Number) {
		return nil, doc.Errorf(doc.Root, `this is not a lock of rba's: it has no "format" number`)
	}
	if n, _ := strconv.ParseFloat(format.Text, 64); n > Format {
		return nil, doc.Errorf(format, "the lock has format %s, and this rba reads up to %d; upgrade rba",
			format.Text, Format)
	} else if n != 1 && n != Format {
		return nil, doc.Errorf(format, "there is no format %s of the lock; restore the file from git", format.Text)
	}
	lock := &Lock{}
	if err := doc.Decode(doc.Root, lock); err != nil {
		return nil, err
	}
	strict := json.NewDecoder(bytes.NewReader(doc.Raw(doc.Root)))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&Lock{}); err != nil {
		return nil, fmt.Errorf("%s, which rba would lose when it writes the lock; remove it",
			strings.TrimPrefix(err.Error(), "json: "))
	}
	if lock.Entries == nil {
		lock.Entries = map[string]*Record{}
	}
	lock.Format = Format
	for _, name := range lock.Names() {
		lock.Entries[name].expand(name)
		if err := s.checkRecord(name, lock.Entries[name]); err != nil {
			return nil, doc.Errorf(cmp.Or(doc.Root.Get("entries").Get(name), doc.Root), "%v; restore the lock from git", err)
		}
	}
	if _, err := ParseSubfolders(lock.Subfolders); err != nil {
		return nil, doc.Errorf(doc.Root.Get("subfolders"), "%v; restore the lock from git", err)
	}
	if slices.ContainsFunc(lock.CopiesOf, func(place string) bool { return !isPlainPath(place) }) {
		return nil, doc.Errorf(doc.Root.Get("copiesOf"), "a project here lies outside the repository")
	}
	if err := lock.Found.check(); err != nil {
		return nil, doc.Errorf(doc.Root.Get("found"), "%v", err)
	}
	return lock, nil
}

// check makes sure that what an uninstall would put back is only emptiness.
func (f Found) check() (err error) {
	for pointer, text := range f.EmptyValues {
		if bare := strings.Join(strings.Fields(text), ""); bare != "{}" && bare != "[]" {
			return fmt.Errorf("the value found at %q is not an empty one", pointer)
		}
	}
	if blank := f.BlankSettings; blank != nil && !claude.IsBlank([]byte(*blank)) {
		return errors.New("blankSettings holds more than space")
	}
	for _, ofFiles := range []map[string]Found{f.Agents, f.Subfolders} {
		for _, ofFile := range ofFiles {
			err = cmp.Or(err, ofFile.check())
		}
	}
	return err
}

// checkRecord makes sure that a lock, which arrives with a clone, claims only what an entry can own.
func (s *Scope) checkRecord(name string, record *Record) error {
	if err := checkEntryName(name); err != nil {
		return err
	}
	if record == nil {
		return fmt.Errorf("the entry %s is null", name)
	}
	if record.Launcher > buildid.Launcher {
		return fmt.Errorf("%s has launcher %d, which this rba does not know", name, record.Launcher)
	}
	for file := range record.allFiles() {
		canBeOwned := isComponent(file) || inFolder(s.folder(name), file)
		if !isPlainPath(file) || !canBeOwned {
			return fmt.Errorf("%s lists the file %q, which is outside its folders", name, file)
		}
	}
	for hook, h := range record.Hooks {
		for _, r := range h.Handlers {
			if catalog.HookOf(r.Handler) != hook {
				return fmt.Errorf("%s lists a handler that rba did not write for %q", name, hook)
			}
		}
	}
	_, err := build.ParsePlatforms(record.Prebuilt)
	return cmp.Or(err, record.Source.check(), s.checkAgents(name, record))
}

func checkEntryName(name string) error {
	if !catalog.IsSafeName(name) || strings.EqualFold(name, places.Lock) {
		return fmt.Errorf("%q cannot be the name of an entry", name)
	}
	return nil
}

// parseJSON names an unfinished merge as such, where a parser would see only a stray character.
func (s *Scope) parseJSON(data []byte) (*jsondoc.Doc, error) {
	doc, err := jsondoc.Parse(data)
	if marker := conflict.FirstMarker(data); err != nil && marker >= 0 {
		return nil, &jsondoc.Error{
			Offset: marker, Position: jsondoc.NewLines(data).Position(marker),
			Message: "the file has merge markers; run " + s.Command("install") + ", which resolves those that are rba's",
		}
	}
	return doc, err
}
