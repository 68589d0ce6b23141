package installs

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var denoFlags = []string{"-c", "--config", "--cert", "--ext", "--import-map", "-L", "--log-level", "--location",
	"--min-dep-age", "-n", "--name", "--node-modules-linker", "-o", "--output", "--root", "--seed"}

var denoVerbs = []verb{
	{read: (*Call).denoAdd, names: []string{"add", "install", "i"}},
	{read: (*Call).sync, names: []string{"ci"}},
	{read: (*Call).remove, names: []string{"remove", "rm"}},
	{read: (*Call).updateNode, names: []string{"update"}},
	{read: (*Call).denoOutdated, names: []string{"outdated"}},
	{read: (*Call).denoX, names: []string{"x"}, style: shell.Leading, valued: []string{"-p", "--package"}},
	{read: (*Call).create, names: []string{"create"}, style: shell.Leading},
	{read: (*Call).denoInit, names: []string{"init"}, style: shell.Leading},
	{read: (*Call).denoRun, style: shell.Leading, names: []string{"run", "serve", "watch", "compile", "bundle"}},
	{read: (*Call).denoCache, names: []string{"cache", "check", "test", "bench", "task"}},
	{names: []string{"fmt", "lint", "upgrade", "help"}},
}

// denoAdd takes a bare name for one of npm's, and with -g only the first operand for a package.
func (c *Call) denoAdd() {
	c.noteGlobal()
	c.sync()
	c.addDenoConfig()
	words := c.Args.Operands
	if c.Global {
		words = first(words)
	}
	for _, word := range words {
		switch {
		case c.Args.Has("--jsr") && !strings.Contains(word.Text, ":"):
			c.add(word, pkg.ParseDeno("jsr:"+word.Text))
		case c.Args.Has("-e", "--entrypoint"), isModule(word.Text):
			c.addSpecifiers(word)
		default:
			c.add(word, pkg.ParseDeno(word.Text))
		}
	}
}

func isModule(text string) bool {
	return !strings.Contains(text, ":") && (strings.HasSuffix(text, ".ts") || strings.HasSuffix(text, ".tsx"))
}

func (c *Call) denoOutdated() {
	if c.Args.Has("-u", "--update") {
		c.updateNode()
	}
}

func (c *Call) denoX() {
	if isModule(c.Args.Operand(0)) {
		c.denoRun()
	} else {
		c.npx()
	}
}

func (c *Call) denoInit() {
	if c.Args.Has("--npm") {
		c.create()
	}
}

func (c *Call) denoRun() {
	if len(c.Args.Operands) > 0 {
		c.syncIfMissing()
		c.addDenoConfig()
		c.addSpecifiers(c.Args.Operands[0])
	}
}

func (c *Call) denoCache() {
	c.syncIfMissing()
	c.addDenoConfig()
	c.addSpecifiers(c.Args.Operands...)
}

func (c *Call) addDenoConfig() { c.Manifests = c.Args.Values("-c", "--config", "--import-map") }

// addSpecifiers leaves out the words that name a file.
func (c *Call) addSpecifiers(words ...shell.Word) {
	for _, word := range words {
		if strings.HasPrefix(word.Text, "npm:") || strings.HasPrefix(word.Text, "jsr:") {
			c.add(word, pkg.ParseDeno(word.Text))
		}
	}
}
