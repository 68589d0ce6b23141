package secretguard

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// printedFiles returns the files whose text a command would print.
func printedFiles(c *shell.Command) (files []string) {
	words, prints := printedArguments(c)
	if !prints {
		return nil
	}
	for _, redirect := range c.Redirects {
		if isInput(redirect) {
			words = append(words, redirect.File)
		}
	}
	for _, word := range words {
		file := filepath.Clean(c.Path(word).Text)
		files = append(files, strings.TrimRight(file, "*"))
		if word.Glob {
			matches, _ := filepath.Glob(file) // a malformed pattern stands for itself
			hidden := strings.HasPrefix(filepath.Base(file), ".")
			files = append(files, slices.DeleteFunc(matches, func(m string) bool {
				return !hidden && strings.HasPrefix(filepath.Base(m), ".") // a shell's * skips these
			})...)
		}
	}
	return files
}

// printedArguments returns the arguments that name files to print, if the command prints what it reads.
func printedArguments(c *shell.Command) (files []shell.Word, prints bool) {
	switch name := c.Name(); {
	case oneOf(name, "cat bat batcat tac nl head tail less more strings xxd od hexdump base64 sort uniq paste column rev fold diff comm"):
		return shell.Split(c.Args, "").Operands, true
	case oneOf(name, "tee tr"):
		return nil, true
	case name == "cut":
		args := shell.Split(c.Args, "-d -f -c -b --delimiter --fields")
		delimiter, given := args.Value("-d", "--delimiter")
		fields, _ := args.Value("-f", "--fields")
		onlyNames := given && delimiter.Text == "=" && fields.Text == "1" // cut -d= -f1
		return args.Operands, !onlyNames
	case oneOf(name, "grep egrep fgrep rg ag"):
		args := shell.Split(c.Args, "-e --regexp -f --file -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir")
		return afterProgram(args), !args.Has("-q", "--quiet", "-c", "--count", "-l", "-L", "--files-with-matches", "--files")
	case name == "sed":
		args := shell.Split(c.Args, "-e --expression -f --file")
		return afterProgram(args), !args.Has("-i", "--in-place") && !strings.HasPrefix(args.Operand(0), "s/=.*/")
	case oneOf(name, "awk gawk jq yq"):
		return afterProgram(shell.Split(c.Args, "-F -v -f")), true
	case name == "git":
		args := shell.SplitLeading(c.Args, "-C -c")
		if !oneOf(args.Operand(0), "show diff blame cat-file") {
			return nil, false
		}
		args = shell.Split(args.Operands[1:], "")
		for _, word := range args.Operands { // HEAD:.env
			files = append(files, shell.Word{Text: word.Text[strings.LastIndexByte(word.Text, ':')+1:]})
		}
		return files, !args.Has("--stat", "--name-only", "--name-status", "--quiet")
	}
	return nil, false
}

// afterProgram drops the pattern or script, which is the first operand unless a flag gives it.
func afterProgram(args shell.Arguments) []shell.Word {
	if len(args.Operands) == 0 || args.Has("-f", "--file", "--regexp", "--expression") || hasValue(args, "-e") {
		return args.Operands
	}
	return args.Operands[1:]
}

func hasValue(args shell.Arguments, flag string) bool {
	value, _ := args.Value(flag)
	return value.Text != ""
}
