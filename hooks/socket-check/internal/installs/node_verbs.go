package installs

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

func (c *Call) addNode(words ...shell.Word) {
	for _, word := range words {
		c.add(word, pkg.ParseNPM(word.Text))
	}
}

func (c *Call) noteGlobal() {
	location, _ := c.Args.Value("--location")
	c.Global = c.Args.IsOn("-g", "--global") || location.Text == "global" || c.Args.Is("global")
}

func (c *Call) installNode() {
	c.noteGlobal()
	c.sync()
	linksOwn := c.Manager == "pnpm" && c.Args.Has("--workspace") // or else it fails
	if c.isDryRun() || linksOwn {
		return
	}
	for _, word := range c.Args.Operands {
		if word.Text != "true" && word.Text != "false" { // the value of a switch, as in --audit false
			c.addNode(word)
		}
	}
}

// bareYarn installs, unless it is given a script to run.
func (c *Call) bareYarn() {
	if len(c.Args.Operands) == 0 && !c.Args.Has("-v", "--version") {
		c.sync()
	}
}

// pnpmScript reads a script that is run by its name. From version 11 on, pnpm installs first.
func (c *Call) pnpmScript() {
	if len(c.Args.Operands) > 0 {
		c.syncIfMissing()
	}
}

func (c *Call) updateNode() {
	c.noteGlobal()
	c.update(c.Args.Operands, pkg.ParseNPM, c.Args.IsOn("--latest", "-L"))
}

// yarnUp goes to the latest version unless told to stay in range.
func (c *Call) yarnUp() { c.update(c.Args.Operands, pkg.ParseNPM, !c.Args.Has("-R", "--recursive")) }

func (c *Call) checkUpdates() {
	if c.Args.Has("-u", "--upgrade", "-i", "--interactive") {
		c.update(splitLists(slices.Concat(c.Args.Operands, c.Args.Values("-f", "--filter"))), pkg.ParseNPM, true)
	}
}

// link reads npm link, which installs a name globally from the registry unless something has it there.
func (c *Call) link() {
	if c.Links = len(c.Args.Operands) == 0; !c.isDryRun() {
		c.Reuses, c.Global = GlobalCopy, true
		c.addNode(c.Args.Operands...)
	}
}

func (c *Call) npx() {
	c.Reuses = ProjectCopy
	c.dlx()
}

// dlx adds the packages that the flags name, or else the one that the program is named for.
func (c *Call) dlx() {
	if yes, _ := c.Args.Value("--yes"); c.Args.Has("--no-install", "--no") || yes.Text == "false" {
		return
	}
	packages := slices.DeleteFunc(c.Args.Values("-p", "--package"), func(w shell.Word) bool { return w.Text == "" })
	if len(packages) == 0 {
		packages = first(c.Args.Operands)
	}
	c.addNode(packages...)
}

// create adds an initializer: vite is create-vite, @acme is @acme/create, and @acme/app is @acme/create-app.
func (c *Call) create() {
	for _, word := range first(c.Args.Operands) {
		spec := pkg.ParseNPM(word.Text)
		if scope, base, _ := strings.Cut(spec.Name, "/"); strings.HasPrefix(scope, "@") {
			spec.Name = strings.TrimSuffix(scope+"/create-"+base, "-")
		} else {
			spec.Name = "create-" + spec.Name
		}
		c.add(word, spec)
	}
}

var dependencyKeys = []string{"dependencies", "devDependencies", "optionalDependencies", "peerDependencies",
	"overrides", "resolutions"}

// setInManifest reads npm pkg set dependencies.NAME=RANGE, or dependencies[NAME]=RANGE.
func (c *Call) setInManifest() {
	for _, word := range c.Args.Operands {
		path, version, _ := strings.Cut(word.Text, "=")
		key, name, _ := strings.Cut(strings.Replace(path, "[", ".", 1), ".")
		if slices.Contains(dependencyKeys, key) {
			c.write(word, pkg.ParseNPMEntry(strings.Trim(name, `]"'`), strings.Trim(version, `"`)))
		}
	}
}

// write records what a word puts in the manifest. What cannot be read stays as an address, and so
// is held for the user.
func (c *Call) write(word shell.Word, spec pkg.Spec) {
	if !word.Known() || (!spec.Local && !pkg.IsName(spec.Name)) {
		spec.Address = word.Text
	}
	spec.Ecosystem = c.Ecosystem
	c.Written = append(c.Written, spec)
}
