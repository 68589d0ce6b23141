package installs

import (
	"cmp"
	"path"

	"github.com/rba/rba/sdk/shell"
)

var cargoVerbs = []verb{
	{read: (*Call).addCrates, names: []string{"add"}},
	{read: (*Call).installCrates, names: []string{"install", "binstall"}},
	{read: (*Call).updateCrates, names: []string{"update", "upgrade"}},
	{read: (*Call).updateInstalledCrates, names: []string{"install-update"}},
	{read: (*Call).fetchCrates, names: []string{"fetch", "generate-lockfile", "vendor"}},
	{read: (*Call).buildCrates, style: shell.Leading, names: []string{"build", "b", "check", "c", "test", "t", "run", "r",
		"bench", "doc", "d", "clippy", "fix", "rustc", "nextest", "tree", "metadata", "package", "publish"}},
	{read: func(c *Call) { c.Removed = texts(c.Args.Operands) }, names: []string{"remove", "rm"}},
}

func (c *Call) buildCrates() {
	if manifest, ok := c.Args.Value("--manifest-path"); ok {
		c.Dir = c.Command.Path(manifest)
		c.Dir.Text = path.Dir(c.Dir.Text)
	}
	c.syncIfMissing()
}

func (c *Call) fetchCrates() {
	c.buildCrates()
	c.sync()
}

// addCrates also brings the lockfile up to date with the rest of the manifest.
func (c *Call) addCrates() {
	if !c.isDryRun() {
		c.fetchCrates()
		c.addNamedCrates(false)
	}
}

func (c *Call) installCrates() {
	if folder, ok := c.Args.Value("--path"); ok {
		c.Dir = c.Command.Path(folder)
		c.sync()
	} else if !c.isDryRun() {
		c.addNamedCrates(true)
	}
}

func (c *Call) addNamedCrates(exact bool) {
	if c.addAddresses("--git") || c.Args.Has("--path") {
		return
	}
	flagged, _ := c.Args.Value("--version", "--vers")
	for _, word := range c.Args.Operands {
		spec := parseNameAtVersion(word.Text)
		spec.Version, spec.Exact = cmp.Or(spec.Version, flagged.Text), exact
		c.add(word, spec)
	}
}

func (c *Call) updateCrates() {
	if c.isDryRun() {
		return
	}
	c.fetchCrates()
	words := append(c.Args.Values("-p", "--package"), c.Args.Operands...)
	precise, isPrecise := c.Args.Value("--precise")
	switch {
	case isPrecise:
		for _, word := range words {
			spec := parseNameAtVersion(word.Text)
			spec.Version, spec.Exact = precise.Text, true
			c.add(word, spec)
		}
	case !c.Args.Has("-w", "--workspace"): // which moves only the project's own crates
		c.update(words, parseNameAtVersion, c.Args.Has("-b", "--breaking", "-i", "--incompatible"))
	}
}

func (c *Call) updateInstalledCrates() {
	if c.Global = true; !c.Args.Has("-l", "--list") {
		c.update(c.Args.Operands, parseNameAtVersion, true)
	}
}
