package installs

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

func (c *Call) addPython(words ...shell.Word) {
	for _, word := range words {
		c.add(word, pkg.ParsePython(word.Text))
	}
}

// installPython reads pip install and its likes.
func (c *Call) installPython() {
	for _, editable := range c.Args.Values("-e", "--editable", "--with-editable") {
		if editable.Text != "" {
			c.add(editable, pkg.ParseEditable(editable.Text))
		}
	}
	if c.addAddresses("--git", "--url") || c.Args.Has("--path") {
		return
	}
	if c.Args.Has("--no-index") {
		c.addPages()
		return
	}
	c.addPython(c.Args.Operands...)
	c.addExtras()
	c.Manifests = append(c.Manifests, c.Args.Values("-r", "--requirement", "--requirements")...)
	c.Script, _ = c.Args.Value("--requirements-from-script")
	if c.Args.Has("--group") && c.Args.Subcommand[len(c.Args.Subcommand)-1] == "install" {
		c.Project = Always // the groups are in pyproject.toml
	}
	if c.Args.Has("-U", "--upgrade") && len(c.Manifests) > 0 {
		c.Update = &Update{}
	}
}

// addPages records the pages of links from which everything comes where there is no index.
func (c *Call) addPages() {
	for _, page := range c.Args.Values("-f", "--find-links") {
		if pkg.IsAddress(page.Text) {
			c.add(page, pkg.Spec{Address: page.Text})
		}
	}
}

// addExtras reads the flags that any way of installing or running takes.
func (c *Call) addExtras() {
	if c.Manager == "uv" || c.Manager == "pipx" { // to Poetry and PDM, --with names groups
		c.addPython(splitLists(c.Args.Values("--with", "-w", "--preinstall", "--with-executables-from"))...)
	}
	c.Manifests = append(c.Manifests, splitLists(c.Args.Values("--with-requirements"))...)
	if c.Manager != "pdm" { // whose -c is its config
		c.Constraints = c.Args.Values("-c", "--constraint", "--constraints")
	}
}

func (c *Call) addToProject() {
	c.installPython()
	if !c.Args.Has("--script") {
		c.sync()
	}
	c.addUpgrades()
}

// build reads a verb that installs and runs what a folder's package is built with.
func (c *Call) build() {
	if folder := c.Args.Operand(0); folder != "" {
		c.add(c.Args.Operands[0], pkg.ParseEditable(folder))
	} else {
		c.sync()
	}
}

// buildModule tells python -m build from any script of that name.
func (c *Call) buildModule() {
	if by := c.Command.Launcher; c.Command.Name() != "build" || (by != nil && by.Arguments().Has("-m")) {
		c.build()
	}
}

// installFiles reads a verb whose operands are requirements files.
func (c *Call) installFiles() {
	c.Manifests = c.Args.Operands
	if len(c.Manifests) == 0 {
		c.Manifests = []shell.Word{{Text: "requirements.txt"}}
	}
	c.addExtras()
}

// importFile reads a verb that puts a file's requirements in the manifest.
func (c *Call) importFile() { c.Manifests = c.Args.Operands }

// compile reads a verb that pins a file's requirements, for which it may build them.
func (c *Call) compile() {
	c.Manifests = c.Args.Operands
	if len(c.Manifests) == 0 {
		c.Manifests = []shell.Word{{Text: "requirements.in"}}
	}
	c.addExtras()
	c.addUpgrades()
}

func (c *Call) uvSync() {
	if script, ok := c.Args.Value("--script"); ok {
		c.Manifests = []shell.Word{script}
	} else {
		c.sync()
	}
	c.addUpgrades()
}

// addUpgrades reads the flags by which uv, pip-compile and Rye set a lockfile aside.
func (c *Call) addUpgrades() {
	if c.Manager == "poetry" || c.Manager == "pdm" { // whose -P is something else
		return
	}
	project, names := c.Project, c.Args.Values("-P", "--upgrade-package", "--update")
	if c.Args.Has("-U", "--upgrade", "--update-all") {
		c.update(nil, pkg.ParsePython, false)
	} else if len(names) > 0 {
		c.update(names, pkg.ParsePython, false)
	}
	c.Project = project
}

// uvRun runs the project's own program, or a script that lists what it needs.
func (c *Call) uvRun() {
	if !c.Args.Has("--no-project", "--no-sync") {
		c.syncIfMissing()
	}
	c.addScript()
	c.addExtras()
	c.addUpgrades()
}

func (c *Call) addScript() {
	for _, script := range first(c.Args.Operands) {
		isScript := strings.HasSuffix(script.Text, ".py") || script.Text == "-" || c.Args.Has("-s", "--script")
		if isScript && script.Known() {
			c.Script = script
		}
	}
}

// runPython adds the package that a flag names, or else the one that the program is named for.
func (c *Call) runPython() {
	c.Global = true
	program, _ := pkg.CutVersion(c.Args.Operand(0))
	switch from, isNamed := c.Args.Value("--from", "--spec"); {
	case isNamed:
		c.addPython(from)
	case strings.HasSuffix(program, ".py"):
		c.addScript()
	case program != "python":
		c.addPython(first(c.Args.Operands)...)
	}
	c.addExtras()
}

// inject takes its first operand for the application to inject into.
func (c *Call) inject() {
	c.addPython(after(c.Args.Operands)...)
	c.Manifests = c.Args.Values("-r", "--requirement")
}

func (c *Call) updatePython() { c.update(c.Args.Operands, pkg.ParsePython, c.Manager == "uv") }

func (c *Call) updateToLatest() {
	c.update(c.Args.Operands, pkg.ParsePython, c.Args.Has("-u", "--unconstrained", "--latest"))
}

func (c *Call) updateTools() {
	c.Global = true
	c.update(c.Args.Operands, pkg.ParsePython, true)
}

// pipenvUpdate also adds a name that the Pipfile lacks.
func (c *Call) pipenvUpdate() {
	if c.Args.Has("--outdated") {
		return
	}
	if len(c.Args.Operands) > 0 {
		c.addToProject()
	} else {
		c.updatePython()
	}
}
