package shell

import (
	"path"
	"strings"

	"github.com/rba/rba/sdk/internal/makefile"
)

var makeFlags = Program{
	Style: Shortened,
	Valued: []string{"-C", "--directory", "-f", "--file", "--makefile", "-I", "--include-dir", "-o", "--old-file", "-W",
		"--what-if"},
	Attached: []string{"-j", "--jobs", "-l", "--load-average", "-O", "--output-sync"},
}

// makeRecipes returns the lines that make would run for a command's targets, each in a shell of its own.
func makeRecipes(c *Command, source Source) []storedScript {
	args := makeFlags.Split(c.Args)
	if args.Has("-n", "--dry-run", "--just-print", "--recon", "-q", "--question", "-t", "--touch") {
		return nil
	}
	folder := Word{Text: "."}
	if chosen, ok := args.Value("-C", "--directory"); ok {
		folder = chosen
	}
	names := args.Values("-f", "--file", "--makefile")
	if names == nil {
		names = plainWords("GNUmakefile", "makefile", "Makefile")
	}
	for _, name := range names {
		if !strings.HasPrefix(name.Text, "/") {
			name = Concat(folder, Word{Text: "/"}, name)
		}
		if file, text, ok := c.stored(name, source); ok {
			return recipesOf(file, text, args.Operands, path.Clean(c.Path(folder).Text))
		}
	}
	return nil
}

func recipesOf(file, text string, operands []Word, dir string) []storedScript {
	var words []string
	for _, operand := range operands {
		words = append(words, operand.Text)
	}
	var scripts []storedScript
	for _, line := range makefile.Lines(text, words) {
		scripts = append(scripts, storedScript{
			name: path.Clean(file) + " " + line.Code, code: line.Code, args: plainWords("sh"), dir: dir, optional: line.Optional,
		})
	}
	return scripts
}
