package cwdguard

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// A write is a change to the file at an absolute path.
type write struct {
	path string
	// ofName is true where a link at the path is itself moved or replaced, and not written through.
	ofName bool
	// removal is true for the source of a move.
	removal bool
}

// landing returns where the write would really happen.
func (w write) landing() string {
	if dir, name := filepath.Split(w.path); w.ofName {
		return filepath.Join(sdk.RealPath(dir), name)
	}
	return sdk.RealPath(w.path)
}

// writtenFiles returns what a call writes on this machine, and an error if there may be more.
func writtenFiles(e *sdk.Event) ([]write, error) {
	if !e.RunsShell() {
		file := e.ToolInput.File()
		if file == "" || e.ToolName == "Read" || isStream(file) {
			return nil, nil
		}
		if !filepath.IsAbs(file) {
			file = e.Cwd + string(filepath.Separator) + file
		}
		return []write{{path: file}}, nil
	}
	script, err := shell.ParseEvent(e)
	var writes []write
	for _, c := range script.Commands {
		if c.Place == shell.Local {
			writes = append(writes, writesOf(c)...)
		}
	}
	writes = slices.DeleteFunc(writes, func(w write) bool { return isStream(w.path) })
	if err != nil {
		return writes, fmt.Errorf("%w. Split it into simpler commands", err)
	}
	if slices.ContainsFunc(script.Unparsed, mayWrite) || len(writes) > 0 && slices.ContainsFunc(script.Unparsed, mayChangeDir) {
		return writes, errors.New("part of the command does not parse, and it may write outside the project. " +
			"Check its quotes and brackets, or write it in plain Bash")
	}
	return writes, nil
}

func writesOf(c *shell.Command) []write {
	var writes []write
	add := func(kind write, files ...shell.Word) {
		for _, file := range files {
			for _, name := range pathsOf(c, file) {
				kind.path = filepath.FromSlash(name)
				writes = append(writes, kind)
			}
		}
	}
	for _, redirect := range c.Redirects {
		if redirect.Mode != shell.Read {
			add(write{}, redirect.File)
		}
	}
	switch c.Name() {
	case "tee":
		add(write{}, shell.Split(c.Args, "").Operands...)
	case "cp", "mv", "install", "ln":
		sources, destinations := transfers(c)
		add(write{ofName: c.Name() != "cp"}, destinations...)
		if c.Name() == "mv" {
			add(write{ofName: true, removal: true}, sources...)
		}
	case "sed", "gsed":
		add(write{}, editedInPlace(c, "-e --expression -f --file")...)
	case "perl":
		add(write{}, editedInPlace(c, "-e -E -I -M")...)
	case "dd":
		for _, arg := range c.Args {
			if file, ok := arg.CutPrefix("of="); ok {
				add(write{}, file)
			}
		}
	}
	return writes
}

// pathsOf returns a path for a word as far as it is known: nothing where even its start is not.
func pathsOf(c *shell.Command, file shell.Word) []string {
	absolute := c.Path(file)
	if absolute.Known() || absolute.Gaps[0].Start > 0 {
		return []string{absolute.Text}
	}
	// What find prints lies below the folders that it starts from.
	var paths []string
	for source := range absolute.Sources() {
		if source.Name() != "find" {
			continue
		}
		roots := source.Args
		if end := slices.IndexFunc(roots, func(w shell.Word) bool { return w.Text == "" || strings.ContainsAny(w.Text[:1], "-(!") }); end >= 0 {
			roots = roots[:end]
		}
		if len(roots) == 0 {
			roots = []shell.Word{{Text: "."}}
		}
		for _, root := range roots {
			if root = source.Path(root); root.Known() {
				paths = append(paths, root.Text+"/*")
			}
		}
	}
	return paths
}

// transfers returns what cp, mv, install or ln takes, and the file that each of those becomes.
func transfers(c *shell.Command) (sources, destinations []shell.Word) {
	args := shell.Split(c.Args, "-t --target-directory -S --suffix -m --mode -o --owner -g --group")
	if c.Name() == "install" && args.Has("-d", "--directory") {
		return nil, args.Operands
	}
	sources = args.Operands
	folder, isFolder := args.Value("-t", "--target-directory")
	if !isFolder {
		if len(sources) < 2 {
			return nil, nil
		}
		folder, sources = sources[len(sources)-1], sources[:len(sources)-1]
		info, err := os.Stat(c.Path(folder).Text)
		isFolder = err == nil && info.IsDir() && !args.Has("-T", "--no-target-directory") && (c.Name() != "ln" || !args.Has("-n"))
	}
	if !isFolder {
		return sources, []shell.Word{folder}
	}
	for _, source := range sources {
		inside := folder
		inside.Text = strings.TrimSuffix(inside.Text, "/") + "/" + path.Base(source.Text)
		destinations = append(destinations, inside)
	}
	return sources, destinations
}

// editedInPlace returns the files of sed -i or perl -i. The script is the value of one of the
// flags, or else the first operand.
func editedInPlace(c *shell.Command, scriptFlags string) []shell.Word {
	words := slices.Clone(c.Args)
	for i, w := range words {
		// The rest of -i.bak is a suffix, and no bundle of flags.
		if isInPlaceFlag(w.Text) {
			words[i] = shell.Word{Text: "-i"}
		}
	}
	// BSD sed takes the suffix as an argument of its own, which is mostly an empty one.
	for i := 1; i < len(words); i++ {
		if words[i-1].Text == "-i" && slices.Contains([]string{"", ".bak", ".orig"}, words[i].Text) {
			words[i] = shell.Word{Text: "--in-place"}
		}
	}
	args := shell.Split(words, scriptFlags)
	if !args.Has("-i", "--in-place") {
		return nil
	}
	if !args.Has("-e", "--expression", "-f", "--file") && (c.Name() != "perl" || !args.Has("-E")) {
		return args.Operands[min(1, len(args.Operands)):]
	}
	return args.Operands
}

// isInPlaceFlag knows -i alone, with a suffix, and after flags that take no value.
func isInPlaceFlag(word string) bool {
	flags, _, ok := strings.Cut(word, "i")
	return strings.HasPrefix(word, "--in-place") || ok && strings.HasPrefix(flags, "-") && strings.Trim(flags[1:], "nErsuzplaw07") == ""
}
