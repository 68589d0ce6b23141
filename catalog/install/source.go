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
	"github.com/rba/rba/internal/lazy"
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
	// Plugin is set where the source is a marketplace that keeps the entry in another repository.
	Plugin Repository `json:"plugin,omitzero"`
}

// ofFiles returns the source that holds the entry's files, rather than one that only lists it.
func (s Source) ofFiles() Source {
	if s.Plugin != (Repository{}) {
		return s.Plugin.source()
	}
	return s
}

// latest returns the source without its pins, as an update opens it.
func (s Source) latest() Source {
	s.Commit, s.Plugin = "", Repository{}
	return s
}

// String names the source in a message.
func (s Source) String() string {
	if s.Type == Builtin {
		return "the built-in catalog"
	}
	if plugin := s.Plugin; plugin != (Repository{}) {
		s.Plugin = Repository{}
		return fmt.Sprintf("%s, listed in %s", plugin, s.String())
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
	hasAddress := s.Type == Git && s.URL != ""
	switch {
	case !slices.Contains([]SourceType{Builtin, Folder, Git}, s.Type):
		return fmt.Errorf("%q is not a type of source", s.Type)
	case s.Type != Builtin && s.Path == "" && !hasAddress:
		return fmt.Errorf("a %s source has no location", s.Type)
	case strings.HasPrefix(s.URL, "-") || remoteHelper().MatchString(s.URL):
		return errors.New("a git URL cannot start with a dash or name a remote helper")
	case strings.HasPrefix(s.Ref, "-") || strings.HasPrefix(s.Ref, "+") || strings.ContainsAny(s.Ref, ":*?[\\ \t\r\n"):
		return fmt.Errorf("%q is not the name of a branch, tag or commit", s.Ref)
	case strings.Trim(s.Commit, "0123456789abcdef") != "":
		return fmt.Errorf("%q is not a commit", s.Commit)
	case s.Plugin != Repository{}:
		return s.Plugin.check(s)
	}
	return nil
}

// remoteHelper matches an address for which git would start a program of that name.
var remoteHelper = lazy.Regexp(`^[^/\[]*::`)

// An origin is a source that has been opened.
type origin struct {
	source  Source
	catalog *catalog.Catalog
	// fetchedTo is the temporary folder that holds the entries' files, if they came by git.
	fetchedTo string
}

// explain takes the temporary folder out of the paths in an error.
func (o origin) explain(err error) error {
	if err == nil || o.fetchedTo == "" {
		return err
	}
	return fmt.Errorf("%s: %s", o.source, o.shorten(err.Error()))
}

func (o origin) shorten(message string) string {
	if o.fetchedTo == "" {
		return message
	}
	return strings.NewReplacer(o.fetchedTo+string(filepath.Separator), "", o.fetchedTo, ".").Replace(message)
}

// openGiven opens what a user typed: a folder, or a git URL or repository with an optional #ref.
func (in *Installer) openGiven(ctx context.Context, from string) (origin, error) {
	if dir, _ := filepath.Abs(from); catalog.IsHook(os.DirFS(dir), ".") && filepath.Base(filepath.Dir(dir)) == "hooks" {
		return origin{}, fmt.Errorf("%s is one hook of a catalog; name both, as in rba install %s --from %s",
			from, filepath.Base(dir), filepath.Join(from, "..", ".."))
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
	return origin{}, fmt.Errorf("%s is neither a folder nor a git URL such as https://example.com/team/hooks.git#v1",
		catalog.WithoutCredentials(place))
}

// open opens a source, at its commit if it has one. A URL to fetch from may stand in for the source's.
func (in *Installer) open(ctx context.Context, source Source, url string) (origin, error) {
	if err := source.check(); err != nil {
		return origin{}, err
	}
	if source.Plugin != (Repository{}) {
		return in.openPinned(ctx, source), nil
	}
	if opened, ok := in.opened[source]; ok {
		return opened, nil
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
		o.fetchedTo = dir
	}
	if o.catalog, err = catalog.OpenSource(dir); err != nil {
		return origin{}, o.explain(err)
	}
	if in.opened == nil {
		in.opened = map[Source]origin{}
	}
	in.opened[source] = o
	return o, nil
}

// openPinned opens the marketplace of a plugin whose own commit is known. It can do without one that
// is out of reach, since most listings add nothing to their plugin, and the lock's digest tells.
func (in *Installer) openPinned(ctx context.Context, source Source) origin {
	marketplace := source
	marketplace.Plugin = Repository{}
	o, err := in.open(ctx, marketplace, "")
	if err != nil {
		o = origin{catalog: &catalog.Catalog{}}
	}
	o.source = source
	return o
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

func isBareRepository(dir string) bool {
	return isDir(filepath.Join(dir, "objects")) && isDir(filepath.Join(dir, "refs"))
}
