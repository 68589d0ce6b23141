package installs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// The flags that take a value, which must not be read as a package.
const (
	nodeValued = "--registry --cache --loglevel --reporter --tag --otp --cpu --os --libc --proxy --https-proxy --noproxy --ca --cafile " +
		"--userconfig --globalconfig --network-concurrency --fetch-retries --fetch-timeout --script-shell --node-options --package --prefix "
	npmValued = nodeValued + "-w --workspace -C --omit --include --only --also --install-strategy --save-prefix --before --location -L " +
		"--scope --audit-level --depth --maxsockets --lockfile-version --logs-dir --min-release-age --python --target --arch --platform " +
		"--fetch-retry-mintimeout --fetch-retry-maxtimeout -c --call"
	pnpmValued = nodeValued + "-F --filter --filter-prod -C --dir --store-dir --virtual-store-dir --modules-dir --lockfile-dir --global-dir " +
		"--allow-build --save-catalog-name --save-prefix --workspace-concurrency --child-concurrency --package-import-method --node-linker " +
		"--hoist-pattern --public-hoist-pattern --resolution-mode --depth"
	yarnValued = nodeValued + "--cwd --mode --cache-folder --modules-folder --global-folder --link-folder --network-timeout --mutex " +
		"--use-yarnrc --from --include --exclude -p"
	bunValued = nodeValued + "--cwd -F --filter -c --config --backend --cache-dir --omit --linker --concurrent-scripts --minimum-release-age"
)

func (c *call) npm(words []shell.Word) {
	switch verb, rest := c.verb(words, npmValued); {
	case oneOf(verb, "install add i in ins inst insta instal isnt isnta isntal isntall install-test it"):
		c.installNode(rest, npmValued)
	case oneOf(verb, "exec x"):
		// Unlike npx, npm exec reads flags after the program too.
		c.PrefersLocal = true
		c.runNode(c.note(shell.Split(rest, npmValued)), "--package")
	case oneOf(verb, "create init innit"):
		c.create(rest, npmValued)
	}
}

func (c *call) npx(words []shell.Word) {
	c.PrefersLocal = true
	c.dlx(words)
}

func (c *call) dlx(words []shell.Word) {
	valued := npmValued + " -p --allow-build"
	if c.Command.Name() == "pnpm" {
		valued = pnpmValued // where -c and -w take no value
	}
	c.runNode(c.note(shell.SplitLeading(words, valued)), "-p", "--package")
}

func (c *call) pnpm(words []shell.Word) {
	// pnpm takes dlx's --package before the verb too.
	leading := shell.SplitLeading(words, pnpmValued)
	if leading.Operand(0) == "dlx" && leading.Has("--package") {
		c.runNode(c.note(leading), "--package")
		return
	}
	c.nodeManager(words, pnpmValued)
}

func (c *call) yarn(words []shell.Word) {
	switch verb, rest := c.verb(words, yarnValued); verb {
	case "global":
		c.nodeManager(rest, yarnValued)
	case "workspace":
		c.nodeManager(after(rest), yarnValued)
	case "workspaces": // yarn workspaces foreach -Ap add
		c.nodeManager(after(rest), "--from --include --exclude -j --jobs")
	default:
		c.nodeManager(words, yarnValued)
	}
}

func (c *call) bun(words []shell.Word) {
	switch verb, rest := c.verb(words, bunValued); verb {
	case "x":
		c.npx(rest)
	case "a":
		c.installNode(rest, bunValued)
	default:
		c.nodeManager(words, bunValued)
	}
}

// nodeManager reads the verbs that pnpm, Yarn and Bun share.
func (c *call) nodeManager(words []shell.Word, valued string) {
	switch verb, rest := c.verb(words, valued); {
	case oneOf(verb, "add install i"):
		c.installNode(rest, valued)
	case oneOf(verb, "update up upgrade"):
		// Without a version, an update stays within what the manifest allows.
		for _, word := range c.note(shell.Split(rest, valued)).Operands {
			if _, version := pkg.CutVersion(word.Text); version != "" {
				c.addNode(word)
			}
		}
	case verb == "dlx":
		c.dlx(rest)
	case verb == "create":
		c.create(rest, valued)
	}
}

func (c *call) deno(words []shell.Word) {
	const valued = "-c --config -n --name --root --import-map --cert"
	verb, rest := c.verb(words, valued)
	operands := shell.Split(rest, valued).Operands
	if oneOf(verb, "run x") {
		operands = first(operands)
	}
	for _, word := range operands {
		if oneOf(verb, "add install i run x") && hasPrefix(word.Text, "npm: jsr:") {
			c.addNode(word)
		}
	}
}

func (c *call) installNode(words []shell.Word, valued string) {
	args := c.note(shell.Split(words, valued))
	if dryRun, ok := args.Value("--dry-run"); ok && dryRun.Text != "false" {
		return
	}
	if c.Command.Name() == "pnpm" && args.Has("--workspace") { // links the project's own, or fails
		return
	}
	tag, _ := args.Value("--tag")
	for _, word := range args.Operands {
		if name, version := pkg.CutVersion(word.Text); tag.Text != "" && version == "" && isName(name) && !isRepository(name) {
			word.Text += "@" + tag.Text
		}
		if !oneOf(word.Text, "true false") { // the value of a switch, as in --audit false
			c.addNode(word)
		}
	}
}

// runNode adds the packages that the flags name, or else the one that the program is named for.
func (c *call) runNode(args shell.Arguments, packageFlags ...string) {
	if yes, _ := args.Value("--yes"); args.Has("--no-install", "--no") || yes.Text == "false" {
		return
	}
	packages := args.Values(packageFlags...)
	if len(packages) == 0 {
		packages = first(args.Operands)
	}
	for _, word := range packages {
		c.addNode(word)
	}
}

// create adds an initializer: vite is create-vite, @acme is @acme/create, and @acme/app is @acme/create-app.
func (c *call) create(words []shell.Word, valued string) {
	for _, word := range first(c.note(shell.SplitLeading(words, valued)).Operands) {
		name, version := pkg.CutVersion(word.Text)
		switch scope, base, _ := strings.Cut(name, "/"); {
		case strings.HasPrefix(scope, "@"):
			name = strings.TrimSuffix(scope+"/create-"+base, "-")
		case isOnDisk(name) || isAddress(word.Text) || isRepository(name):
			c.addNode(word)
			return
		default:
			name = "create-" + name
		}
		c.add(word, pkg.Package{Ecosystem: pkg.NPM, Name: name, Version: version})
	}
}

// addNode adds what one of npm's specs names: name@range, alias@npm:name@range, an address or a path.
func (c *call) addNode(word shell.Word) {
	name, version := pkg.CutVersion(strings.TrimPrefix(word.Text, "npm:"))
	if target, ok := strings.CutPrefix(version, "npm:"); ok {
		if name, version = pkg.CutVersion(target); strings.ContainsAny(name[:min(1, len(name))], "^~<>=*") {
			name, _ = pkg.CutVersion(word.Text) // Yarn's name@npm:^1.2
			version = target
		}
	}
	specs := []string{word.Text, cmp.Or(version, name)}
	switch {
	case slices.ContainsFunc(specs, isAddress):
		c.addAddress(word.Text)
	case slices.ContainsFunc(specs, isOnDisk):
	case word.Known() && (isRepository(name) || isRepository(version)):
		c.addAddress(word.Text)
	default:
		c.add(word, pkg.Package{Ecosystem: pkg.NPM, Name: name, Version: version})
	}
}

// isRepository holds for GitHub's short form, owner/name.
func isRepository(spec string) bool {
	return strings.Contains(spec, "/") && !strings.HasPrefix(spec, "@")
}
