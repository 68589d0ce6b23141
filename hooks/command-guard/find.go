package commandguard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A filter is how find, or a later step of a pipeline, narrows what is deleted.
type filter struct {
	// names are the patterns that a file's name must match. There are none for a filter by age or size.
	names []string
	// harmless is true when only links and empty files are selected.
	harmless bool
	// skipsTop is true when the entries of the starting folder itself are left out.
	skipsTop bool
}

// listedTargets follows an argument that find, ls or git ls-files printed back to what they list.
func (g *guard) listedTargets(c *shell.Command, arg shell.Word, fill filling) []target {
	var narrowed *filter
	if rest := arg.Text[arg.Gaps[0].End:]; !listed(rest+"$", "$ /$ /*$") {
		narrowed = &filter{names: []string{path.Base(rest)}, skipsTop: true}
	}
	for source := range arg.Sources() {
		args := shell.Split(source.Args, "")
		switch source.Name() {
		case "find":
			return narrow(g.findTargets(source, fill), narrowed)
		case "fd", "fdfind":
			return narrow(g.fdTargets(source, fill), narrowed)
		case "ls":
			if len(args.Operands) == 0 {
				args.Operands = []shell.Word{{Text: "."}}
			}
			// Without -d or a glob, ls prints bare names, which lead from where c is.
			var targets []target
			for _, operand := range args.Operands {
				if operand.Glob || args.Has("-d") || operand.Text == "." {
					targets = append(targets, g.targets(c, operand, fill)...)
				}
			}
			return narrow(targets, narrowed)
		case "git":
			if narrowed == nil && listsTrackedFiles(source) {
				return g.targets(source, shell.Word{Text: "./"}, fill)
			}
			return nil
		case "sort", "uniq", "tr", "tac":
		case "grep", "egrep":
			if !args.Has("-v", "--invert-match") {
				narrowed = &filter{names: []string{strings.Trim(strings.ReplaceAll(args.Operand(0), `\`, ""), "^$")}}
			}
		default:
			narrowed = &filter{}
		}
	}
	return nil
}

// listsTrackedFiles is true of a git ls-files that nothing narrows.
func listsTrackedFiles(c *shell.Command) bool {
	return c.Name() == "git" && anyListed(c.Args, "ls-files") &&
		!slices.ContainsFunc(c.Args, func(w shell.Word) bool { return !listed(w.Text, "ls-files -z -c --cached") })
}

func narrow(targets []target, by *filter) []target {
	for i := range targets {
		if targets[i].filter == nil {
			targets[i].filter = by
		}
	}
	return targets
}

func (g *guard) findTargets(find *shell.Command, fill filling) []target {
	args := find.Args
	for len(args) > 0 && listed(args[0].Text, "-H -L -P -E -x") {
		args = args[1:]
	}
	roots := args
	if i := slices.IndexFunc(args, func(w shell.Word) bool { return hasAnyPrefix(w.Text, "- ( !") }); i >= 0 {
		roots = args[:i]
	}
	by := findFilter(args[len(roots):])
	if len(roots) == 0 {
		roots = []shell.Word{{Text: "."}}
	}
	var targets []target
	for _, root := range roots {
		if root.Known() || root.Gaps[0].From == nil { // one find that feeds another is not followed
			targets = append(targets, g.targets(find, root, fill)...)
		}
	}
	return narrow(targets, by)
}

// findFilter returns nil for an expression that selects everything, or everything but a few names.
func findFilter(expression []shell.Word) *filter {
	const selecting = "-mtime -mmin -atime -amin -ctime -cmin -newer -newermt -size -user -group -perm -inum -samefile -links"
	var f filter
	narrowed, negated, negatedGroups, onlyFolders := false, false, 0, false
	word := func(i int) string { return shell.Arguments{Operands: expression}.Operand(i) }
	for i := 0; i < len(expression); i++ {
		test, value, excluding := word(i), word(i+1), negated || negatedGroups > 0
		switch {
		case test == "-delete":
			f.harmless = f.harmless || onlyFolders // it leaves a folder that is not empty
			i = len(expression)
		case listed(test, "-exec -execdir -ok -okdir"):
			if narrowed = narrowed || listed(value, "test [ grep"); !listed(value, "echo ls") {
				i = len(expression)
			}
		case test == "(" && excluding:
			negatedGroups++
		case test == ")" && negatedGroups > 0:
			negatedGroups--
		case test == "-prune" && listed(value, "-o -or"): // what came before is spared
			f.names, narrowed, onlyFolders = nil, false, false
		case listed(test, "-name -iname -path -ipath -wholename -regex -iregex"):
			if i++; !excluding && !matchesEverything(strings.TrimPrefix(value, "./")) {
				f.names = append(f.names, path.Base(strings.TrimSuffix(value, "/*")))
			}
		case test == "-mindepth":
			f.skipsTop = !listed(value, "0 1")
		case test == "-type" && value == "d":
			onlyFolders = !excluding
		case !excluding && (test == "-empty" || listed(test, "-type -xtype") && listed(value, "l s") || test == "-size" && value == "0"):
			f.harmless = true
		case listed(test, selecting):
			narrowed = true
		}
		negated = test == "!" || test == "-not"
	}
	if !narrowed && !f.harmless && len(f.names) == 0 {
		return nil
	}
	return &f
}

func (g *guard) fdTargets(fd *shell.Command, fill filling) []target {
	own := fd.Args
	if i := slices.IndexFunc(own, func(w shell.Word) bool { return listed(w.Text, "-x -X --exec --exec-batch") }); i >= 0 {
		own = own[:i]
	}
	args := shell.Split(own, "-e --extension -t --type -E --exclude -d --max-depth --changed-before --changed-within")
	var by *filter
	if extension, ok := args.Value("-e", "--extension"); ok {
		by = &filter{names: []string{"*." + extension.Text}}
	} else if pattern := args.Operand(0); pattern != "" && !listed(pattern, ". .* *") {
		by = &filter{names: []string{strings.Trim(strings.ReplaceAll(pattern, `\`, ""), "^$")}}
	} else if args.Has("--changed-before", "--changed-within") {
		by = &filter{}
	}
	root := shell.Word{Text: "."}
	if len(args.Operands) > 1 && args.Operands[1].Known() {
		root = args.Operands[1]
	}
	return narrow(g.targets(fd, root, fill), by)
}
