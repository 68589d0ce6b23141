package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// This file has the listings of the programs in the tables.

// sameLines is for a program that prints every line of its input.
func sameLines(s *step) (listing, bool) {
	if len(s.args.Operands) > 0 {
		return s.linesOfFiles(s.c, s.args.Operands)
	}
	return s.input(s.c)
}

func someLines(s *step) (listing, bool) {
	list, ok := sameLines(s)
	return list.filtered(func(string) answer { return maybe }), ok && !s.args.Has("-c")
}

// translatedLines is for tr, where that only changes what stands between the names.
func translatedLines(s *step) (listing, bool) {
	list, ok := s.input(s.c)
	return list, ok && slices.Contains([]string{`\n`, `\0`, `\r`}, s.args.Operand(0))
}

func lsListing(s *step) (listing, bool) {
	if s.args.Has("-l", "-g", "-o", "-n", "-R", "-s", "-i", "-m", "-Q") {
		return listing{}, false
	}
	var list listing
	for _, operand := range orHere(s.args.Operands) {
		for _, t := range s.targets(s.c, operand) {
			if t.pick != nil {
				return listing{}, false
			}
			at := s.tree.find(t.path, true)
			if s.args.Has("-d", "--directory") || at.node().form != folder {
				list.names = append(list.names, listedName{s.printedAs(operand, t), t.maybe, t.sweeps != ""})
				continue
			}
			for _, child := range s.tree.list(at.node()) {
				if child.name[0] != '.' || s.args.Has("-a", "-A", "--all", "--almost-all") {
					list.names = append(list.names, listedName{text: child.name, ofAll: operand.Text == "."})
				}
			}
		}
	}
	return list, len(list.names) <= maxLines
}

// grepListing is the names of files for grep -l, and else the lines of its input that match.
func grepListing(s *step) (listing, bool) {
	files := s.afterScript("-e", "--regexp", "-f", "--file", "--files")
	if s.args.Has("-l", "-L", "--files-with-matches", "--files-without-match", "--files") {
		return s.searchedFiles(orHere(files)), true
	}
	if s.args.Has("-o", "--only-matching", "-n", "-c", "-r", "-R", "-A", "-B", "-C", "-H") || len(files) > 1 {
		return listing{}, false
	}
	patterns := s.args.Values("-e", "--regexp")
	if len(patterns) == 0 {
		patterns = s.args.Operands[:min(1, len(s.args.Operands))]
	}
	list, ok := sameLines(&step{s.simulation, s.c, shell.Arguments{Operands: files}})
	var tests []func(string) answer
	for _, pattern := range patterns {
		tests = append(tests, s.grepTest(pattern))
	}
	inverts := s.args.Has("-v", "--invert-match")
	return list.filtered(func(line string) answer {
		found := no
		for _, test := range tests {
			found = max(found, test(line))
		}
		if inverts {
			found = found.not()
		}
		if s.args.Has("-m", "--max-count") {
			return min(found, maybe)
		}
		return found
	}), ok
}

func (s *step) grepTest(pattern shell.Word) func(line string) answer {
	if !pattern.Known() || s.args.Has("-f", "--file", "-w", "-x", "-S") || strings.Contains(pattern.Text, "\n") {
		return func(string) answer { return maybe }
	}
	expression, isBasic := pattern.Text, s.c.Name() == "grep" && !s.args.Has("-E", "-P", "--extended-regexp")
	if s.args.Has("-F", "--fixed-strings") || s.c.Name() == "fgrep" {
		expression, isBasic = regexp.QuoteMeta(expression), false
	}
	if !s.args.Has("-i", "--ignore-case") {
		return regexpTest(expression, isBasic)
	}
	if isBasic {
		return regexpTest(`\(\?i\)`+expression, true)
	}
	return regexpTest("(?i)"+expression, false)
}

// searchedFiles lists the files in which a search may find something.
func (s *step) searchedFiles(operands []shell.Word) listing {
	var list listing
	for _, operand := range operands {
		for _, t := range s.targets(s.c, operand) {
			t.maybe = true
			if t.pick == nil && s.mayBeFolder(t) {
				t.pick = s.searchPick()
			} else if t.pick == nil {
				t.pick = anyFile()
			}
			list.searches = append(list.searches, search{t, s.printedAs(operand, t)})
		}
	}
	return list
}

// printedAs returns how a program prints the folder that one of its operands names.
func (s *step) printedAs(operand shell.Word, t target) string {
	if s.isAbsolute(operand.Text) {
		return t.path
	}
	return strings.TrimPrefix(t.path, s.c.Dir.Text+"/")
}

// fdListing takes fd to find no more than it could: what it skips for being ignored is not left out.
func fdListing(s *step) (listing, bool) {
	args := s.c.Arguments()
	if args.Has("-x", "--exec", "-X", "--exec-batch") { // the operands are then those of the command
		end := slices.IndexFunc(s.c.Args, func(w shell.Word) bool {
			return slices.Contains([]string{"-x", "--exec", "-X", "--exec-batch"}, w.Text)
		})
		args = shell.Lookup("fd").Split(s.c.Args[:max(end, 0)])
	}
	pattern, extensions := args.Operand(0), args.Values("-e", "--extension")
	kind, _ := args.Value("-t", "--type")
	narrowed := args.Has("--changed-before", "--changed-within", "-S", "--size", "-d", "--max-depth", "-p", "--full-path")
	p := &pick{generated: len(extensions) == 1 && makerOf("."+extensions[0].Text) == tool}
	finds := regexpTest("(?i)"+pattern, false)
	p.match = func(below string, isFolder bool) answer {
		name := strings.ToLower(below[strings.LastIndexByte(below, '/')+1:])
		hasExtension := func(w shell.Word) bool { return strings.HasSuffix(name, strings.ToLower(w.Text)) }
		hidden := strings.Contains("/"+below, "/.") && !args.Has("-H", "--hidden", "-u")
		switch {
		case below == "", hidden, len(extensions) > 0 && !slices.ContainsFunc(extensions, hasExtension):
			return no
		case strings.HasPrefix(kind.Text, "f") && isFolder, strings.HasPrefix(kind.Text, "d") && !isFolder:
			return no
		case narrowed:
			return maybe
		case args.Has("-g", "--glob"):
			return matches(strings.ToLower(pattern), name)
		}
		return finds(name)
	}
	var list listing
	for _, operand := range orHere(append(args.Values("--search-path"), afterFirst(args.Operands)...)) {
		for _, t := range s.targets(s.c, operand) {
			if t.pick != nil {
				return listing{}, false
			}
			t.pick = p
			list.searches = append(list.searches, search{t, strings.TrimPrefix(s.printedAs(operand, t), ".")})
		}
	}
	return list, true
}
