// Package installs finds the packages that shell commands would install or run.
package installs

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// An Install is a package that a command would fetch from a registry.
type Install struct {
	pkg.Package
	Command *shell.Command
	// Dir is where the tool works, which a flag such as --prefix may move.
	Dir shell.Word
	// Registries are those that the command's flags name, or that the line has set before it.
	Registries []string
	// Requirements are the files of pip's -r, which may name registries too.
	Requirements []string
	// PrefersLocal is set for a runner such as npx, which fetches only what is not installed.
	PrefersLocal bool
}

// Found is what a line would fetch. Folders and archives on disk are left out.
type Found struct {
	Installs []Install
	// Addresses are git repositories and URLs, which no registry vouches for.
	Addresses []string
	// Unknown are arguments, such as "$PACKAGE", whose value only running would tell.
	Unknown []string
}

// Find reads a script's commands. Package shell has already looked inside sudo, python -m and the like.
func Find(script shell.Script) Found {
	var found Found
	var registries []string
	for _, command := range script.Commands {
		if read, args := packageManager(command); read != nil {
			read(&call{found: &found, Install: Install{Command: command, Dir: command.Dir, Registries: slices.Clip(registries)}}, args)
		}
		if registry := registrySetBy(command); registry != "" && !slices.Contains(registries, registry) {
			registries = append(registries, registry)
		}
	}
	for _, text := range script.Unparsed {
		words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`", r) })
		i := slices.IndexFunc(words, func(word string) bool { return readerOf(word) != nil })
		if i >= 0 && slices.ContainsFunc(words[i:], fetches) {
			found.Unknown = append(found.Unknown, words[i]+" in a statement that does not parse")
		}
	}
	return found
}

// packageManager also looks behind a program that only running would name, as in $PYTHON -m pip or $SUDO npm.
func packageManager(command *shell.Command) (read func(*call, []shell.Word), args []shell.Word) {
	if read := readerOf(command.Name()); read != nil || command.Program.Known() {
		return read, command.Args
	}
	operands := shell.SplitLeading(command.Args, "")
	return readerOf(operands.Operand(0)), after(operands.Operands)
}

func fetches(word string) bool {
	return oneOf(word, "install i add get create dlx exec x inject --with npx pnpx bunx uvx pipx")
}

func readerOf(program string) func(*call, []shell.Word) {
	switch strings.TrimRight(strings.TrimSuffix(program, ".cmd"), "0123456789.") {
	case "npm":
		return (*call).npm
	case "npx", "bunx":
		return (*call).npx
	case "pnpx", "pnx":
		return (*call).dlx
	case "pnpm":
		return (*call).pnpm
	case "yarn", "yarnpkg":
		return (*call).yarn
	case "bun":
		return (*call).bun
	case "deno":
		return (*call).deno
	case "pip":
		return (*call).pip
	case "uv":
		return (*call).uv
	case "uvx":
		return (*call).uvx
	case "pipx":
		return (*call).pipx
	case "poetry", "pdm", "pipenv", "rye":
		return (*call).pythonProject
	case "cargo":
		return (*call).cargo
	case "go":
		return (*call).golang
	case "gem", "bundle", "bundler":
		return (*call).gem
	}
	return nil
}

// A call is one run of a package manager. Its Install holds what all of its packages share.
type call struct {
	Install
	found *Found
	help  bool
}

// verb returns a subcommand and what follows it. valued names the flags that take a value.
func (c *call) verb(words []shell.Word, valued string) (verb string, rest []shell.Word) {
	args := c.note(shell.SplitLeading(words, valued))
	if len(args.Operands) == 0 {
		return "", nil
	}
	return args.Operand(0), args.Operands[1:]
}

// note takes in the flags that mean the same to every package manager.
func (c *call) note(args shell.Arguments) shell.Arguments {
	for _, flag := range args.Flags {
		switch {
		case oneOf(flag.Name, "-h --help"):
			c.help = true
		case flag.Value.Text == "":
		case oneOf(flag.Name, "--prefix -C --dir --cwd --directory --project"):
			c.Dir = c.Command.Path(flag.Value)
		case oneOf(flag.Name, "-r --requirement --requirements"):
			c.Requirements = append(c.Requirements, c.Command.Path(flag.Value).Text)
		case oneOf(flag.Name, "--registry -i --index-url --extra-index-url --index --default-index --source -s --pypi-mirror --userconfig"),
			strings.HasSuffix(flag.Name, ":registry"):
			c.Registries = append(c.Registries, flag.Value.Text)
		}
	}
	return args
}

// add records the package that a word names, unless the word has gaps or the name is not a valid one.
func (c *call) add(word shell.Word, p pkg.Package) {
	switch {
	case c.help:
	case !word.Known():
		c.found.Unknown = append(c.found.Unknown, word.Text)
	case isName(p.Name):
		install := c.Install
		install.Package = p
		c.found.Installs = append(c.found.Installs, install)
	}
}

func (c *call) addAddress(address string) {
	if !c.help {
		c.found.Addresses = append(c.found.Addresses, address)
	}
}

// isName also keeps out what would change the meaning of a registry's URL.
func isName(name string) bool {
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "@"), "/") {
		if _, rest := pkg.CutName(strings.ReplaceAll(part, "~", "")); part == "" || rest != "" || part[0] == '.' {
			return false
		}
	}
	return true
}

func isAddress(spec string) bool {
	return strings.Contains(spec, "://") && !strings.Contains(spec, "file://") ||
		hasPrefix(spec, "git@ github: gitlab: bitbucket: gist: jsr:")
}

func isOnDisk(spec string) bool {
	return hasPrefix(spec, `. / ~/ \ file: git+file: link: portal: workspace: catalog: patch:`) ||
		anyOf(".tgz .tar .tar.gz .tar.bz2 .zip .whl .gem", func(ending string) bool { return strings.HasSuffix(spec, ending) })
}

func oneOf(word, list string) bool {
	return anyOf(list, func(item string) bool { return item == word })
}

func hasPrefix(word, list string) bool {
	return anyOf(list, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}

func anyOf(list string, holds func(item string) bool) bool {
	return slices.ContainsFunc(strings.Fields(list), holds)
}

func first(words []shell.Word) []shell.Word { return words[:min(1, len(words))] }
func after(words []shell.Word) []shell.Word { return words[min(1, len(words)):] }
