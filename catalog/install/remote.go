package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/suggest"
)

// A Repository is where a plugin lies that a marketplace only lists.
type Repository struct {
	URL string `json:"url"`
	// Folder is the plugin's, when that is not the top of the repository.
	Folder string `json:"folder,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit"`
}

func (r Repository) source() Source {
	return Source{Type: Git, URL: r.URL, Ref: r.Ref, Commit: r.Commit}
}

// String names the repository in a message.
func (r Repository) String() string {
	if r.Folder != "" {
		return r.Folder + " of " + r.source().String()
	}
	return r.source().String()
}

// gitAddress matches the two ways to name a repository on a server. It is strict about the user and
// the host, since ssh and a user's ProxyCommand would take other characters for options or for a shell's.
var gitAddress = lazy.Regexp(`^(?:(?:https?|ssh|git)://(?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[0-9A-Fa-f:]+\])(?::\d+)?/` +
	`|(?:\w[\w.-]*@)?\w[\w.-]+:(?:/?[\w~.]))[^\x00-\x20\x7f]*$`)

// check refuses what a marketplace, or a lock, could use to run a program or to reach other files. Only
// a marketplace on this machine may list a repository on it.
func (r Repository) check(marketplace Source) error {
	switch {
	case isOnThisMachine(r.URL) && marketplace.URL != "" && !isOnThisMachine(marketplace.URL):
		return fmt.Errorf("%q is on this machine, and the marketplace is not", r.URL)
	case !isOnThisMachine(r.URL) && !gitAddress().MatchString(r.URL):
		return fmt.Errorf("%q is not an https, ssh or git URL", r.URL)
	case r.Folder != "" && !isPlainPath(r.Folder):
		return fmt.Errorf("%q is not a folder inside the repository", r.Folder)
	}
	return r.source().check()
}

func isOnThisMachine(address string) bool {
	if parsed, err := url.Parse(address); err == nil && parsed.Scheme == "file" {
		address = parsed.Host + parsed.Path
	}
	isShare := len(address) > 1 && strings.Trim(address[:2], `/\`) == ""
	return (path.IsAbs(address) || filepath.IsAbs(address)) && !isShare
}

// find returns an entry of a source, and the source as the lock is to record it. A plugin that a
// marketplace keeps elsewhere is fetched: from where the source pins it, or else from where it is listed.
func (in *Installer) find(ctx context.Context, from origin, name string) (*catalog.Entry, origin, error) {
	listing, isRemote := from.catalog.RemoteNamed(name)
	if isRemote || from.source.Plugin != (Repository{}) {
		listing.Name = name
		return in.fetchListed(ctx, from, listing)
	}
	if len(from.catalog.Named(name)) > 0 {
		entry, err := from.catalog.Find(name)
		return entry, from, from.explain(err)
	}
	if entry, ok := from.catalog.Skill(name); ok {
		return entry, from, nil
	}
	missing := fmt.Errorf("%s has no entry named %q; %s", from.source, name, suggest.Hint(name, from.catalog.Offers()))
	return nil, from, cmp.Or(from.explain(from.catalog.Err), missing)
}

// offers reports whether [Installer.find] would know a name.
func (o origin) offers(name string) bool {
	_, isSkill := o.catalog.Skill(name)
	return isSkill || slices.Contains(o.catalog.Offers(), name)
}

func (in *Installer) fetchListed(
	ctx context.Context, from origin, listing catalog.Listing,
) (*catalog.Entry, origin, error) {
	repository, remote := from.source.Plugin, listing.Remote()
	if repository == (Repository{}) {
		if !remote.IsGit() {
			return nil, from, fmt.Errorf("%s comes from %s, and rba fetches only git repositories. Install it with:\n%s",
				listing.Name, remote, from.clientCommands(listing.Name, listing.Name))
		}
		repository = repositoryOf(remote)
	}
	if err := repository.check(from.source); err != nil {
		return nil, from, fmt.Errorf("%s lists %s with a source that rba will not fetch: %w", from.source, listing.Name, err)
	}
	// A listing's token is used, and not recorded. Only what has been checked may reach ssh.
	address := repository.URL
	if strings.HasPrefix(address, "http") && strings.Contains(address, "://") && repositoryOf(remote).URL == address {
		address = remote.Address
	}
	dir, commit, err := in.checkOut(ctx, address, repository.source())
	if err != nil {
		return nil, from, err
	}
	c, err := catalog.OpenAny(dir)
	if err != nil {
		return nil, from, err
	}
	repository.Commit, from.fetchedTo = commit, dir
	from.source.Plugin = repository
	folder := cmp.Or(repository.Folder, ".")
	if _, err := fs.Stat(c.FS, folder); errors.Is(err, fs.ErrNotExist) {
		return nil, from, fmt.Errorf("%s has no folder %s, where the marketplace says that %s is", repository.source(),
			folder, listing.Name)
	}
	return c.ReadListed(folder, listing), from, nil
}

func repositoryOf(remote catalog.Remote) Repository {
	r := Repository{URL: catalog.WithoutCredentials(remote.Address), Ref: remote.Ref, Commit: remote.Commit}
	if folder := path.Clean(remote.Folder); folder != "." {
		r.Folder = folder
	}
	return r
}

// NewBrowser returns an installer that is only for [Installer.Browse] and [Installer.Fetch]. Close it when done.
func NewBrowser(fetching func(Source)) *Installer {
	return &Installer{Scope: &Scope{Name: User}, Fetching: fetching}
}

// Browse opens a source as [Installer.Install] would, to be looked at.
func (in *Installer) Browse(ctx context.Context, from string) (*catalog.Catalog, error) {
	o, err := in.openGiven(ctx, from)
	return o.catalog, err
}

// Fetch returns an entry of a source, which may be one that its marketplace keeps elsewhere, and where it came from.
func (in *Installer) Fetch(ctx context.Context, from, name string) (*catalog.Entry, Source, error) {
	o, err := in.openGiven(ctx, from)
	if err != nil {
		return nil, Source{}, err
	}
	entry, o, err := in.find(ctx, o, o.catalog.CurrentName(name))
	if err == nil {
		err = o.explain(entry.Err)
	}
	return entry, o.source, err
}
