package installs

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var goVerbs = []verb{
	{read: (*Call).goGet, names: []string{"get"}, style: shell.Leading},
	{read: (*Call).goInstall, names: []string{"install"}, style: shell.Leading},
	{read: (*Call).goRun, names: []string{"run"}, style: shell.Leading},
	// These fetch what go.sum lacks under -mod=mod, which GOFLAGS may set.
	{read: (*Call).goBuild, names: []string{"build", "test", "vet", "generate", "tool"}, style: shell.Leading},
	{names: []string{"mod", "work"}, verbs: &[]verb{
		{read: (*Call).goDownload, names: []string{"tidy", "download", "vendor", "sync"}},
		{read: (*Call).goEdit, names: []string{"edit"}, valued: []string{"-require", "-replace", "-droprequire"}},
	}},
}

func (c *Call) goBuild() {
	c.syncIfMissing()
	c.Manifests = c.Args.Values("-modfile")
}

func (c *Call) goGet() {
	c.goBuild()
	c.sync()
	c.addModules(c.Args.Operands, true)
	upgrade, upgrades := c.Args.Value("-u")
	if upgrades && upgrade.Text != "patch" && len(c.Named)+len(c.Unknown) == 0 {
		c.Update = &Update{Latest: true}
	}
}

func (c *Call) goDownload() {
	c.goBuild()
	c.sync()
	c.addModules(c.Args.Operands, false)
}

func (c *Call) goInstall() { c.goInstallOnly(c.Args.Operands) }
func (c *Call) goRun()     { c.goInstallOnly(first(c.Args.Operands)) }

// goInstallOnly sets go.mod aside where a package has a version.
func (c *Call) goInstallOnly(words []shell.Word) {
	if c.addModules(words, false); len(c.Named) == 0 {
		c.goBuild()
	}
}

// addModules leaves out a path with no host, which is Go's own. Only go get fetches one with no version.
func (c *Call) addModules(words []shell.Word, fetchesBare bool) {
	for _, word := range words {
		name, version := pkg.CutVersion(word.Text)
		host, _, _ := strings.Cut(name, "/")
		switch {
		case version == "none":
			c.Removed = append(c.Removed, name)
		case pkg.IsOnDisk(name), version == "" && !fetchesBare:
		case strings.Contains(host, "."), !word.Known():
			c.add(word, named(strings.TrimSuffix(name, "/..."), version))
		}
	}
}

func (c *Call) goEdit() {
	for _, word := range c.Args.Values("-require", "-replace") {
		module := word.Text[strings.LastIndexByte(word.Text, '=')+1:]
		if !pkg.IsOnDisk(module) {
			c.write(word, parseNameAtVersion(module))
		}
	}
	c.Removed = texts(c.Args.Values("-droprequire"))
	for _, word := range c.Args.Values("-replace") {
		replaced, _, _ := strings.Cut(word.Text, "=")
		c.Removed = append(c.Removed, parseNameAtVersion(replaced).Name)
	}
}
