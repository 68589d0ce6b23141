package installs

import (
	"cmp"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var gemVerbs = []verb{
	{read: (*Call).installGems, names: []string{"install", "i"}},
	{read: (*Call).updateGems, names: []string{"update"}},
	{read: (*Call).execGem, names: []string{"exec"}, style: shell.Leading, valued: []string{"-g", "--gem"}},
}

var bundleVerbs = []verb{
	{read: (*Call).addToGemfile, names: []string{"add"}},
	{read: (*Call).installBundle, names: []string{"install", "i", "lock", "cache", "package"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).updateBundle, names: []string{"update"}},
}

func (c *Call) installGems() {
	if c.Args.Has("-g", "--file") {
		c.Manifests = append(c.Args.Values("--file"), c.Args.Operands...)
		c.sync()
		return
	}
	forCompiler, _ := c.Args.AfterDashes()
	c.addGems(c.Args.Operands[:len(c.Args.Operands)-len(forCompiler)])
}

func (c *Call) execGem() {
	if gem, ok := c.Args.Value("-g", "--gem"); ok {
		c.addGems([]shell.Word{gem})
	} else {
		c.addGems(first(c.Args.Operands))
	}
}

func (c *Call) addGems(words []shell.Word) {
	if c.addAddresses("--git", "--github") || c.Args.Has("--path", "--local", "-l") {
		return
	}
	flagged, _ := c.Args.Value("-v", "--version")
	for _, word := range words {
		if name, version, _ := strings.Cut(word.Text, ":"); !pkg.IsOnDisk(word.Text) {
			c.add(word, named(name, cmp.Or(version, flagged.Text)))
		}
	}
}

func (c *Call) updateGems() {
	if c.Global = true; !c.Args.Has("--system") {
		c.update(c.Args.Operands, parseNameAtVersion, true)
	}
}

func (c *Call) bareBundle() {
	if len(c.Args.Operands) == 0 && !c.Args.Has("-v", "--version") {
		c.installBundle()
	}
}

func (c *Call) installBundle() {
	c.Manifests = c.Args.Values("--gemfile")
	c.sync()
	if c.Args.Has("--update") {
		c.update(c.Args.Operands, parseNameAtVersion, false)
	}
}

func (c *Call) addToGemfile() {
	c.installBundle()
	c.addGems(c.Args.Operands)
}

func (c *Call) updateBundle() {
	if c.installBundle(); !c.Args.Has("--bundler", "--ruby") {
		c.update(c.Args.Operands, parseNameAtVersion, false)
	}
}
