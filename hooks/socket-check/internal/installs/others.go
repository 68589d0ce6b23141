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
	cargoValued = "-F --features -p --package --rename --manifest-path --lockfile-path --path --base --git --branch --tag --rev --registry " +
		"--index --target --target-dir --version --vers --root --bin --example --profile -j --jobs --color --config -Z -C --message-format"
	goValued = "-C -p -o -tags -ldflags -gcflags -asmflags -gccgoflags -mod -modfile -overlay -pgo -pkgdir -toolexec -exec -buildmode " +
		"-compiler -installsuffix -covermode -coverpkg --tags --ldflags"
	gemValued = "-v --version -i --install-dir -n --bindir -s --source --platform -P --trust-policy -g --group --file --without " +
		"--build-root --config-file -B --bulk-threshold -r --require --git --github --branch --ref --glob --path"
)

func (c *call) cargo(words []shell.Word) {
	if len(words) > 0 && strings.HasPrefix(words[0].Text, "+") { // a toolchain
		words = words[1:]
	}
	verb, rest := c.verb(words, cargoValued)
	if !oneOf(verb, "add install binstall") {
		return
	}
	args := c.note(shell.Split(rest, cargoValued))
	if repository, ok := args.Value("--git"); ok {
		c.addAddress(repository.Text)
	}
	if args.Has("--git", "--path", "--dry-run") {
		return
	}
	flagged, _ := args.Value("--version", "--vers")
	for _, word := range args.Operands {
		name, version := pkg.CutVersion(word.Text)
		c.add(word, pkg.Package{Ecosystem: pkg.Cargo, Name: name, Version: cmp.Or(version, flagged.Text), Exact: verb != "add"})
	}
}

func (c *call) golang(words []shell.Word) {
	verb, rest := c.verb(words, goValued)
	if !oneOf(verb, "get install run") {
		return
	}
	operands := c.note(shell.SplitLeading(rest, goValued)).Operands
	if verb == "run" {
		operands = first(operands)
	}
	for _, word := range operands {
		name, version := pkg.CutVersion(word.Text)
		host, _, _ := strings.Cut(name, "/")
		// Without a version, install and run use only what go.mod has. A path without a host is Go's own.
		downloads := (verb == "get" || version != "") && version != "none"
		if downloads && !isOnDisk(name) && (strings.Contains(host, ".") || !word.Known()) {
			c.add(word, pkg.Package{Ecosystem: pkg.Go, Name: strings.TrimSuffix(name, "/..."), Version: version})
		}
	}
}

// gem reads gem install and bundle add.
func (c *call) gem(words []shell.Word) {
	verb, rest := c.verb(words, gemValued)
	if c.Command.Name() == "gem" && !oneOf(verb, "install i") || c.Command.Name() != "gem" && verb != "add" {
		return
	}
	if dashes := slices.IndexFunc(rest, func(w shell.Word) bool { return w.Text == "--" }); dashes >= 0 {
		rest = rest[:dashes] // what follows is for the compiler
	}
	args := shell.Split(rest, gemValued)
	// To gem, -i is the folder to install in, and no index.
	args.Flags = slices.DeleteFunc(args.Flags, func(f shell.Flag) bool { return f.Name == "-i" })
	if repository, ok := c.note(args).Value("--git", "--github"); ok {
		c.addAddress(repository.Text)
	}
	if args.Has("--git", "--github", "--path", "--local", "-l") {
		return
	}
	flagged, _ := args.Value("-v", "--version")
	for _, word := range args.Operands {
		if name, version, _ := strings.Cut(word.Text, ":"); !isOnDisk(word.Text) {
			c.add(word, pkg.Package{Ecosystem: pkg.Gem, Name: name, Version: cmp.Or(version, flagged.Text)})
		}
	}
}
