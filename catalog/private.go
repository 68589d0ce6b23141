package catalog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/sdk"
)

// A Privacy is a reason for which a file stays with its author. The zero value is none.
type Privacy string

// The reasons, worded to follow "since".
const (
	HoldsSecrets Privacy = "it may hold secrets"
	IgnoredByGit Privacy = "git ignores it"
)

// Private tells which files below a folder are their author's own, and so no part of an entry.
// Whatever builds, installs, shows or imports an entry asks it.
type Private struct {
	dir  string
	repo *repository
}

// PrivateIn returns the rule for a folder on this machine. It fails where git will not say what it
// ignores, since a guess could publish those files.
func PrivateIn(dir string) (Private, error) { return new(repositories).privateIn(dir) }

// Reason says why a file or folder, named from the folder with forward slashes, is private. A
// symbolic link is as private as what it points to.
func (p Private) Reason(name string) Privacy {
	place := filepath.Join(p.dir, name)
	target := sdk.RealPath(place)
	switch {
	case isEnvFile(place), isEnvFile(target):
		return HoldsSecrets
	case p.repo.ignores(place), p.repo.ignores(target):
		return IgnoredByGit
	case p.dir != "" && IsPrivate(name) && isFile(place) && !p.repo.tracks(place):
		return HoldsSecrets
	}
	return ""
}

// IsPrivate reports whether a file's name is one under which people keep secrets beside a script.
func IsPrivate(name string) bool {
	base, ext := strings.ToLower(path.Base(name)), strings.ToLower(path.Ext(name))
	if slices.Contains([]string{".example", ".sample", ".template", ".pub"}, ext) {
		return false
	}
	secretTypes := []string{".env", ".pem", ".key", ".p12", ".pfx", ".netrc", ".npmrc", ".token", ".secrets"}
	secretNames := []string{"credentials", "secret", "secrets", "token", "password"}
	isData := slices.Contains([]string{"", ".json", ".toml", ".yaml", ".yml", ".txt", ".ini"}, ext)
	isSSHKey := strings.HasPrefix(base, "id_") && ext == ""
	isNamedSecret := isData && slices.Contains(secretNames, strings.TrimSuffix(base, ext))
	return strings.HasPrefix(base, ".env") || isSSHKey || isNamedSecret || slices.Contains(secretTypes, ext)
}

// isEnvFile holds for .env and .env.local, which stay out even where someone has committed them.
func isEnvFile(name string) bool {
	base := filepath.Base(name)
	return IsPrivate(base) && strings.HasPrefix(base+".", ".env.")
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// Private returns the rule for the entry's folder.
func (e *Entry) Private() (Private, error) {
	if e.Catalog.Dir == "" {
		return Private{}, nil
	}
	p, err := e.Catalog.repositories.privateIn(e.Path("."))
	// Where git ignores an entry as a whole, as in a cache of plugins, that says nothing of its files.
	for _, file := range []string{HooksFile, MetaFile, PluginFile, PluginHooksFile, claude.SkillFile} {
		if p.repo.ignores(filepath.Join(p.dir, file)) && e.Has(file) {
			p.repo = nil
		}
	}
	return p, err
}

// Shares reports whether the entry has a file, and its author does not keep that private.
func (e *Entry) Shares(file string) bool {
	private, err := e.Private()
	return err == nil && e.Has(file) && private.Reason(file) == ""
}

// needs reports whether a private file is one that the entry cannot run without.
func (e *Entry) needs(name string) bool {
	if isEnvFile(name) {
		return false
	}
	return slices.Contains(strings.Split(name, "/"), "node_modules") ||
		slices.ContainsFunc(e.Handlers, func(r claude.Registration) bool { return namesFile(r.Handler, name) })
}

func namesFile(h claude.Handler, name string) bool {
	_, after, found := strings.Cut(commandLine(h)+" ", "/"+name)
	for found && !strings.ContainsAny(after[:1], " \t\n/\"';|&)") {
		_, after, found = strings.Cut(after, "/"+name)
	}
	return found
}

func commandLine(h claude.Handler) string {
	return strings.Join(append([]string{h.Command}, h.Args...), " ")
}

// repositories asks git once about each repository, however many entries lie in it.
type repositories struct{ byRoot sync.Map }

func (r *repositories) privateIn(dir string) (Private, error) {
	p := Private{dir: sdk.RealPath(dir)}
	found, ok := sdk.FindRepository(p.dir)
	if !ok || !isFile(filepath.Join(found.CommonDir, "HEAD")) {
		return p, nil
	}
	read := sync.OnceValues(func() (*repository, error) { return readRepository(found.Root) })
	first, _ := r.byRoot.LoadOrStore(found.Root, read)
	repo, err := first.(func() (*repository, error))()
	if err == nil && !repo.ignores(p.dir) {
		p.repo = repo
	}
	return p, err
}

// A repository is what git says of the files of a work tree. A nil one has none.
type repository struct {
	root string
	// ignored holds absolute paths, and a folder's stands for all that is in it.
	ignored map[string]bool
	tracked func() map[string]bool
}

func readRepository(root string) (*repository, error) {
	list := func(flags ...string) (map[string]bool, error) {
		output, err := git.Run(context.Background(), root, nil, append([]string{"ls-files", "-z"}, flags...)...)
		paths := map[string]bool{}
		for name := range strings.FieldsFuncSeq(output, func(r rune) bool { return r == 0 }) {
			paths[filepath.Join(root, name)] = true
		}
		return paths, err
	}
	ignored, err := list("--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil && !errors.Is(err, git.ErrNotInstalled) {
		return nil, fmt.Errorf("cannot tell which files git ignores in %s: %w", root, err)
	}
	tracked := sync.OnceValue(func() map[string]bool {
		paths, _ := list() // a file that git does not vouch for stays private
		return paths
	})
	return &repository{root: root, ignored: ignored, tracked: tracked}, nil
}

func (r *repository) ignores(place string) bool {
	for ; r != nil && len(place) >= len(r.root) && place != filepath.Dir(place); place = filepath.Dir(place) {
		if r.ignored[place] {
			return true
		}
	}
	return false
}

func (r *repository) tracks(place string) bool { return r != nil && r.tracked()[place] }
