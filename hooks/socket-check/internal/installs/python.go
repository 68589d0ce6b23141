package installs

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// The flags that take a value, which must not be read as a package.
const (
	pythonValued = "-r --requirement --requirements -c --constraint --constraints --build-constraint -i --index-url --extra-index-url " +
		"--find-links --python --python-version --platform --cache-dir --trusted-host --keyring-provider --config-settings --group "
	pipValued = pythonValued + "-e --editable -f -t --target --prefix --root --src -C --implementation --abi --upgrade-strategy " +
		"--global-option --install-option --no-binary --only-binary --progress-bar --root-user-action --report --log --proxy --retries " +
		"--timeout --default-timeout --exists-action --cert --client-cert --use-feature --use-deprecated --resume-retries --uploaded-prior-to"
	uvValued = pythonValued + "-f -p -C -b -m --marker --index --default-index --index-strategy --directory --project --package --script " +
		"--optional --extra --no-extra --only-group --no-group --rev --tag --branch --bounds --from -w --with --with-editable " +
		"--with-requirements --with-executables-from --override --overrides --build-constraints -P --upgrade-package --reinstall-package " +
		"--refresh-package --resolution --prerelease --fork-strategy --exclude-newer --link-mode --config-setting --config-file --color " +
		"--env-file --python-platform --python-preference --allow-insecure-host --no-build-isolation-package --no-build-package " +
		"--no-binary-package --torch-backend"
	pipxValued    = pythonValued + "--spec --pip-args --suffix --preinstall --with"
	projectValued = pythonValued + "-G -E --extras --source -C --directory -P --project -p --markers --categories --pypi-mirror " +
		"--features --git --url --path --rev --tag --branch -L --lockfile --venv --extra-pip-args"
)

func (c *call) pip(words []shell.Word) {
	if verb, rest := c.verb(words, pipValued); verb == "install" {
		c.installPython(rest, pipValued)
	}
}

func (c *call) uv(words []shell.Word) {
	verb, rest := c.verb(words, uvValued)
	if verb == "pip" || verb == "tool" {
		var second string
		second, rest = c.verb(rest, uvValued)
		verb += " " + second
	}
	switch verb {
	case "add":
		c.installPython(rest, uvValued)
	case "pip install":
		c.installPython(rest, uvValued+" -e --editable -t --target --prefix --no-binary --only-binary")
	case "tool install":
		c.runPython(c.note(shell.Split(rest, uvValued)))
	case "tool run":
		c.uvx(rest)
	case "run": // runs the project's own program, so only --with fetches anything
		c.addExtras(c.note(shell.SplitLeading(rest, strings.NewReplacer(" -m ", " ", " --script ", " ").Replace(uvValued))))
	}
}

func (c *call) uvx(words []shell.Word) {
	c.runPython(c.note(shell.SplitLeading(words, uvValued)))
}

func (c *call) pipx(words []shell.Word) {
	switch verb, rest := c.verb(words, pipxValued); verb {
	case "install":
		c.installPython(rest, pipxValued)
	case "run":
		c.runPython(c.note(shell.SplitLeading(rest, pipxValued)))
	case "inject": // the first operand is the application to inject into
		c.addPython(after(c.note(shell.Split(rest, pipxValued)).Operands)...)
	case "runpip":
		c.pip(after(rest))
	}
}

// pythonProject reads Poetry, PDM, Pipenv and Rye.
func (c *call) pythonProject(words []shell.Word) {
	valued := projectValued
	if c.Command.Name() == "pipenv" || c.Command.Name() == "pdm" {
		valued += " -e --editable"
	} else {
		valued += " --optional"
	}
	verb, rest := c.verb(words, valued)
	if verb == "self" {
		verb, rest = c.verb(rest, valued)
	}
	if verb == "add" || verb == "install" && oneOf(c.Command.Name(), "pipenv rye") {
		c.installPython(rest, valued)
	}
}

func (c *call) installPython(words []shell.Word, valued string) {
	args := c.note(shell.Split(words, valued))
	for _, source := range args.Values("-e", "--editable", "--git", "--url") {
		if isAddress(source.Text) {
			c.addAddress(source.Text)
		}
	}
	for _, page := range args.Values("-f", "--find-links") {
		if args.Has("--no-index") && isAddress(page.Text) {
			c.addAddress(page.Text)
		}
	}
	if !args.Has("--no-index", "--git", "--url", "--path") {
		c.addPython(args.Operands...)
		c.addExtras(args)
	}
}

// runPython adds the package that a flag names, or else the one that the program is named for.
func (c *call) runPython(args shell.Arguments) {
	if from, ok := args.Value("--from", "--spec"); ok {
		c.addPython(from)
	} else if program, _ := pkg.CutVersion(args.Operand(0)); program != "python" && !strings.HasSuffix(program, ".py") {
		c.addPython(first(args.Operands)...)
	}
	c.addExtras(args)
}

// addExtras adds the packages of --with, which takes a list such as "rich,httpx>=0.27,<1".
func (c *call) addExtras(args shell.Arguments) {
	for _, list := range args.Values("--with", "-w", "--preinstall") {
		start, inBrackets := 0, false
		for i, r := range list.Text {
			inBrackets = r == '[' || inBrackets && r != ']'
			next, _ := pkg.CutName(strings.TrimSpace(list.Text[i+1:]))
			if r == ',' && !inBrackets && next != "" && list.Known() {
				c.addPython(shell.Word{Text: list.Text[start:i]})
				start = i + 1
			}
		}
		list.Text = list.Text[start:]
		c.addPython(list)
	}
}

func (c *call) addPython(words ...shell.Word) {
	for _, word := range words {
		name, version, ok := pkg.CutRequirement(word.Text)
		switch {
		case isAddress(word.Text):
			c.addAddress(word.Text)
		case isOnDisk(word.Text), isOnDisk(version), strings.Contains(word.Text, "/") && !ok:
		case ok || !word.Known():
			c.add(word, pkg.Package{Ecosystem: pkg.PyPI, Name: name, Version: version})
		}
	}
}
