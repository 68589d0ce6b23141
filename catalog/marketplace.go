package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/lazy"
)

// Marketplace is the part of a marketplace.json that rba reads and writes.
type Marketplace struct {
	Name     string `json:"name"`
	Owner    Person `json:"owner"`
	Metadata struct {
		Description string `json:"description,omitempty"`
		// PluginRoot is the folder that relative sources start from.
		PluginRoot string `json:"pluginRoot,omitempty"`
	} `json:"metadata,omitzero"`
	Plugins []Listing `json:"plugins"`
	// Renames maps a plugin's former name to its next one, which is empty if it was withdrawn.
	Renames map[string]string `json:"renames,omitempty"`
}

// A Listing is one plugin of a marketplace.
type Listing struct {
	Name string `json:"name"`
	// Source is a path, as a string, or an object that names a remote source.
	Source      json.RawMessage `json:"source"`
	Description string          `json:"description,omitempty"`

	// node is all of the listing, which may have any field of a plugin.json. It is in doc.
	node *jsondoc.Node
	doc  *jsondoc.Doc
}

// Version returns the version that the marketplace gives, if any.
func (l Listing) Version() string { return l.node.Get("version").Str() }

// A Remote is where a marketplace says that a plugin of its list is to be had. Nothing in it has been checked.
type Remote struct {
	// Kind is github, url, git-subdir, npm, archive, command, or one that rba does not know.
	Kind string `json:"kind"`
	// Address is the repository's URL, the package, the archive's URL or the command.
	Address string `json:"address"`
	// Folder, Ref and Commit are for the kinds that are git repositories.
	Folder string `json:"folder,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit,omitempty"`
}

var gitHubShorthand = lazy.Regexp(`^\w[\w-]*/[\w.-]+$`)

// Remote returns where a plugin comes from that is not among the marketplace's own files.
func (l Listing) Remote() Remote {
	text := func(key string) string { return l.node.Get("source").Get(key).Str() }
	r := Remote{
		Kind: text("source"), Address: cmp.Or(text("repo"), text("url"), text("package"), text("command")),
		Folder: text("path"), Ref: text("ref"), Commit: strings.ToLower(text("sha")),
	}
	if r.IsGit() && gitHubShorthand().MatchString(r.Address) {
		r.Address = "https://github.com/" + strings.TrimSuffix(r.Address, ".git") + ".git"
	}
	return r
}

// IsGit reports whether the source is a git repository.
func (r Remote) IsGit() bool { return slices.Contains([]string{"github", "url", "git-subdir"}, r.Kind) }

// String says what the source is, to follow "comes from".
func (r Remote) String() string {
	switch {
	case r.IsGit() && r.Folder != "":
		return r.Folder + " of " + WithoutCredentials(r.Address)
	case r.IsGit():
		return WithoutCredentials(r.Address)
	case r.Kind == "npm":
		return "the npm package " + r.Address
	case r.Kind == "archive":
		return "the archive " + WithoutCredentials(r.Address)
	case r.Kind == "command":
		return fmt.Sprintf("the command %q", r.Address)
	}
	return fmt.Sprintf("a source of the kind %q", r.Kind)
}

// readMarketplace returns an empty one for a catalog that has none.
func (top *Entry) readMarketplace() Marketplace {
	var market Marketplace
	doc := top.parse(MarketplaceFile)
	if doc == nil {
		return market
	}
	top.fail(MarketplaceFile, doc.Decode(doc.Root, &market))
	nodes := doc.Root.Get("plugins").Items()
	market.Plugins = market.Plugins[:min(len(market.Plugins), len(nodes))]
	for i := range market.Plugins {
		market.Plugins[i].node, market.Plugins[i].doc = nodes[i], doc
	}
	return market
}

// folderOf returns the folder of a plugin that is among the marketplace's own files.
func (m Marketplace) folderOf(l Listing) (dir string, ok bool) {
	source := l.node.Get("source")
	if dir = source.Str(); path.Base(dir) == dir && dir != "." {
		dir = path.Join(m.Metadata.PluginRoot, dir)
	}
	return path.Clean(dir), source.Is(jsondoc.String)
}

// RemoteNamed returns the listing of a plugin that the catalog's marketplace keeps elsewhere.
func (c *Catalog) RemoteNamed(name string) (Listing, bool) {
	i := slices.IndexFunc(c.Remote, func(l Listing) bool { return l.Name == name })
	if i < 0 || len(c.Named(name)) > 0 {
		return Listing{}, false
	}
	return c.Remote[i], true
}

// Outline returns an entry with no more than what the marketplace says of a remote plugin.
func (c *Catalog) Outline(l Listing) *Entry {
	meta := Meta{Name: l.Name, Version: l.Version(), Description: l.Description}
	// No file lies below a file, so the entry has none.
	return &Entry{Catalog: c, Dir: MarketplaceFile, Name: l.Name, Kind: Bundle, Meta: meta, listing: l}
}

// Offers returns the names of the entries and of the remote plugins, sorted.
func (c *Catalog) Offers() []string {
	names := c.Names()
	for _, listing := range c.Remote {
		names = append(names, listing.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CurrentName returns what the catalog calls an entry that its marketplace has, or had, under another name.
func (c *Catalog) CurrentName(name string) string {
	offers := c.Offers()
	for range len(c.otherNames) { // a chain of names may be a loop
		if next := c.otherNames[name]; next != "" && !slices.Contains(offers, name) {
			name = next
		}
	}
	return name
}

// narrowSkills gives a plugin at the top of its marketplace just the skills that its listing names,
// since such plugins share one folder of them.
func (e *Entry) narrowSkills() {
	listed := paths(spread(e.listing.node.Get(claude.Skills.Key)))
	if e.Dir == "." && slices.ContainsFunc(listed, e.Has) && !slices.Contains(listed, ".") {
		e.skills = paths(e.Declared(claude.Skills.Key))
	}
}

// ReadListed reads a folder of the catalog as the plugin that another's marketplace lists.
func (c *Catalog) ReadListed(dir string, listing Listing) *Entry {
	e := readPlugin(c, pluginPlace{dir: dir, listing: listing, keepsName: true})
	if e.Err == nil {
		e.findSkills()
	}
	// It takes the place of whatever the repository itself has under that name.
	c.Entries = slices.DeleteFunc(c.Entries, func(other *Entry) bool { return other.Name == e.Name })
	return e
}
