package installs

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// add records the package that a word names, unless the word has gaps or is no valid name.
func (c *Call) add(word shell.Word, spec pkg.Spec) {
	switch spec.Ecosystem = c.Ecosystem; {
	case spec.Address != "":
		c.Named = append(c.Named, spec)
	case spec.Local && word.Known():
		c.Named = append(c.Named, spec)
	case spec.Local:
	case !word.Known():
		c.Unknown = append(c.Unknown, word.Text)
	case spec.FromRegistry():
		c.Named = append(c.Named, spec)
	}
}

// addAddresses records the values of flags that name a repository, and reports whether there are any.
func (c *Call) addAddresses(flags ...string) bool {
	for _, address := range c.Args.Values(flags...) {
		c.add(address, pkg.Spec{Address: address.Text})
	}
	return c.Args.Has(flags...)
}

func named(name, version string) pkg.Spec {
	return pkg.Spec{Package: pkg.Package{Name: name, Version: version}}
}

func (c *Call) isDryRun() bool { return c.Args.IsOn("--dry-run") }

// sync reads a verb that installs the project's dependencies.
func (c *Call) sync() {
	if !c.isDryRun() && !c.Global {
		c.Project = Always
	}
}

// syncIfMissing reads a verb that installs them on the way.
func (c *Call) syncIfMissing() { c.Project = IfMissing }

// remove reads a verb that takes packages out, and installs the rest.
func (c *Call) remove() {
	c.Global = c.Args.Has("-g", "--global")
	c.sync()
	c.Removed = texts(c.Args.Operands)
}

// update reads a verb that moves dependencies on. An operand with a version of its own is installed
// like a new package, and so is any outside a project.
func (c *Call) update(words []shell.Word, parse func(string) pkg.Spec, latest bool) {
	if c.isDryRun() {
		return
	}
	c.sync()
	update := &Update{Latest: latest}
	for _, word := range words {
		if spec := parse(word.Text); spec.Version != "" || !word.Known() || c.Global {
			c.add(word, spec)
		} else {
			update.Names = append(update.Names, word.Text)
		}
	}
	switch {
	case c.Global && len(words) == 0:
		c.Unknown = append(c.Unknown, "each package that "+c.Manager+" has installed")
	case !c.Global && (len(words) == 0 || len(update.Names) > 0):
		c.Update = update
	}
}

func parseNameAtVersion(text string) pkg.Spec { return named(pkg.CutVersion(text)) }

// splitLists takes apart words that hold several names, as in --with rich,httpx>=0.27,<1.
func splitLists(lists []shell.Word) (words []shell.Word) {
	for _, list := range lists {
		start, inBrackets := 0, false
		for i, r := range list.Text {
			if r == '[' || r == ']' {
				inBrackets = r == '['
			}
			if r != ',' || inBrackets || !list.Known() {
				continue
			}
			if next, _ := pkg.CutName(strings.TrimSpace(list.Text[i+1:])); next != "" {
				words, start = append(words, shell.Word{Text: list.Text[start:i]}), i+1
			}
		}
		list.Text = list.Text[start:]
		words = append(words, list)
	}
	return words
}

func texts(words []shell.Word) (all []string) {
	for _, word := range words {
		all = append(all, word.Text)
	}
	return all
}

func first(words []shell.Word) []shell.Word { return words[:min(1, len(words))] }
func after(words []shell.Word) []shell.Word { return words[min(1, len(words)):] }
