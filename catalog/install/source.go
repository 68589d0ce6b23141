package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

// A SourceType is a kind of place that entries come from.
type SourceType string

// The types of source.
const (
	Builtin SourceType = "built-in"
	Folder  SourceType = "folder"
	Git     SourceType = "git"
)

// A Source is where an entry came from. It never holds credentials.
type Source struct {
	Type SourceType `json:"type"`
	// Path is a folder, or a git repository on this machine. In a project's lock it is relative to the project.
	Path string `json:"path,omitempty"`
	URL  string `json:"url,omitempty"`
	// Ref is the branch, tag or commit that updates follow. With none they follow the default branch.
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// String names the source in a message.
func (s Source) String() string {
	if s.Type == Builtin {
		return "the built-in catalog"
	}
	text := cmp.Or(s.URL, s.Path)
	if s.Ref != "" {
		text += "#" + s.Ref
	}
	if s.Commit != "" && !strings.HasPrefix(s.Commit, cmp.Or(s.Ref, "-")) {
		text += fmt.Sprintf(" at %.10s", s.Commit)
	}
	return text
}

func (s Source) check() error {
	switch {
	case !slices.Contains([]SourceType{Builtin, Folder, Git}, s.Type):
		return fmt.Errorf("%q is not a type of source", s.Type)
	case s.Type != Builtin && s.Path == "" && (s.URL == "" || s.Type == Folder):
		return fmt.Errorf("a %s source has no location", s.Type)
	case strings.HasPrefix(s.URL, "-") || strings.Contains(s.URL, "::") && !strings.Contains(s.URL, "["):
		return errors.New("a git URL cannot start with a dash or name a remote helper")
	case strings.HasPrefix(s.Ref, "-") || strings.HasPrefix(s.Ref, "+") || strings.ContainsAny(s.Ref, ":*?[\\ \t\r\n"):
		return fmt.Errorf("%q is not the name of a branch, tag or commit", s.Ref)
	case strings.Trim(s.Commit, "0123456789abcdef") != "":
		return fmt.Errorf("%q is not a commit", s.Commit)
	}
	return nil
}

// An origin is a source that has been opened.
type origin struct {
	source  Source
	catalog *catalog.Catalog
}

// find returns an entry, or an error that names the source as the user knows it.
func (o origin) find(name string) (*catalog.Entry, error) {
	if names := o.catalog.Names(); !slices.Contains(names, name) {
		return nil, cmp.Or(o.explain(o.catalog.Err), fmt.Errorf("%s has no entry named %q; %s", o.source, name, suggest.Hint(name, names)))
	}
	entry, err := o.catalog.Find(name)
	return entry, o.explain(err)
}

// explain takes the temporary folder of a git source out of the paths in an error.
func (o origin) explain(err error) error {
	if err == nil || o.source.Type != Git {
		return err
	}
	return fmt.Errorf("%s: %s", o.source, strings.ReplaceAll(err.Error(), o.catalog.Dir+string(filepath.Separator), ""))
}

// openGiven opens what a user typed: a folder, or a git URL or repository with an optional #ref.
func (in *Installer) openGiven(ctx context.Context, from string) (origin, error) {
	if dir, _ := filepath.Abs(from); catalog.IsHook(os.DirFS(dir), ".") && filepath.Base(filepath.Dir(dir)) == "hooks" {
		return origin{}, fmt.Errorf("%s is one hook of a catalog; name both, as in rba install %s --from %s", from, filepath.Base(dir), filepath.Join(from, "..", ".."))
	}
	if isDir(from) && !isBareRepository(from) {
		return in.open(ctx, Source{Type: Folder, Path: in.Scope.sourcePath(from)}, "")
	}
	place, ref := catalog.SplitRef(from)
	switch {
	case isDir(place):
		return in.open(ctx, Source{Type: Git, Path: in.Scope.sourcePath(place), Ref: ref}, "")
	case isGitURL(place):
		return in.open(ctx, Source{Type: Git, URL: catalog.WithoutCredentials(place), Ref: ref}, place)
	}
	return origin{}, fmt.Errorf("%s is neither a folder nor a git URL such as https://example.com/team/hooks.git#v1", catalog.WithoutCredentials(place))
}

// open opens a source, at its commit if it has one. A URL to fetch from may stand in for the source's.
func (in *Installer) open(ctx context.Context, source Source, url string) (origin, error) {
	if opened, ok := in.opened[source]; ok {
		return opened, nil
	}
	if err := source.check(); err != nil {
		return origin{}, err
	}
	o := origin{source: source, catalog: catalog.Builtin()}
	dir := filepath.FromSlash(source.Path)
	if dir != "" && !filepath.IsAbs(dir) {
		dir = filepath.Join(sdk.RealPath(in.Scope.Site.Project), dir)
	}
	var err error
	switch source.Type {
	case Builtin:
		return o, nil
	case Folder:
		if !isDir(dir) {
			return origin{}, fmt.Errorf("the catalog %s is not on this machine; say where it is with --from", dir)
		}
	case Git:
		if dir, o.source.Commit, err = in.checkOut(ctx, cmp.Or(url, source.URL, dir), source); err != nil {
			return origin{}, err
		}
	}
	if o.catalog, err = catalog.Open(dir); errors.Is(err, catalog.ErrNoCatalog) && source.Type == Git {
		return origin{}, fmt.Errorf("%s: %w", source, catalog.ErrNoCatalog)
	} else if err != nil {
		return origin{}, err
	}
	if in.opened == nil {
		in.opened = map[Source]origin{}
	}
	in.opened[source] = o
	return o, nil
}

// sourcePath spells a folder for the lock. A project's lock is shared, so there it is relative.
func (s *Scope) sourcePath(dir string) string {
	dir, _ = filepath.Abs(dir) // it has just been found
	dir = sdk.RealPath(dir)
	if relative, err := filepath.Rel(sdk.RealPath(s.Site.Project), dir); err == nil && s.Name == Project {
		dir = relative
	}
	return filepath.ToSlash(dir)
}

// isBuiltinCopy reports whether an entry lies in a checkout of rba and is the same as the built-in
// one. The lock then need not name a folder that nobody else has.
func isBuiltinCopy(entry *catalog.Entry) bool {
	module, _ := catalog.ReadFile(entry.Catalog.FS, "go.mod") // most catalogs have none
	if modfile.ModulePath(module) != rba.Module {
		return false
	}
	builtin, err := catalog.Builtin().Find(entry.Name)
	return err == nil && reflect.DeepEqual(fileDigests(entry), fileDigests(builtin))
}

func fileDigests(entry *catalog.Entry) map[string]string {
	digests := map[string]string{}
	hooks, _ := entry.Hooks() // what cannot be read makes a difference, which is all that matters here
	for _, e := range append(hooks, entry) {
		files, _ := e.Files(nil)
		for _, file := range files {
			digests[e.Dir+"/"+file.Path] = digest(file.Data)
		}
	}
	return digests
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isBareRepository(dir string) bool {
	return isDir(filepath.Join(dir, "objects")) && isDir(filepath.Join(dir, "refs"))
}
