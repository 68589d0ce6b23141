package effect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// readers take the text of files. Some can also edit them in place.
var readers = []program{
	{Program: shell.Program{Names: []string{"cat", "tac"}}, operands: printed, lists: sameLines},
	{
		Program: shell.Program{Names: []string{"bat", "batcat", "nl", "less", "more", "strings", "od", "hexdump",
			"paste", "column", "rev", "fold", "diff", "comm", "zcat", "pr", "expand", "unexpand", "fmt", "join", "sdiff",
			"colordiff", "pygmentize"}},
		operands: printed, quiet: []string{"--brief"},
	},
	{
		Program: shell.Program{
			Names:  []string{"head", "tail", "shuf"},
			Valued: []string{"-n", "--lines", "-c", "--bytes", "--pid", "-o", "--output"},
		},
		operands: printed, outputs: []string{"-o", "--output"}, lists: someLines,
	},
	{
		Program: shell.Program{
			Names: []string{"sort"}, Style: shell.Shortened,
			Valued: []string{"-o", "--output", "-k", "--key", "-t", "--field-separator", "-S", "-T"},
		},
		operands: printed, outputs: []string{"-o", "--output"}, lists: sameLines,
	},
	{
		Program: shell.Program{
			Names: []string{"xxd"}, Style: shell.OneDash,
			Valued: []string{"-c", "-cols", "-g", "-groupsize", "-l", "-len", "-n", "-name", "-o", "-R", "-s", "-seek"},
		},
		operands: printed, acts: overwritesSecond,
	},
	{
		Program:  shell.Program{Names: []string{"uniq"}, Valued: []string{"-f", "-s", "-w"}},
		operands: printed, acts: overwritesSecond, lists: someLines,
	},
	{
		Program:  shell.Program{Names: []string{"base64", "iconv"}, Valued: []string{"-o", "--output", "-w", "-f", "-t"}},
		operands: printed, outputs: []string{"-o", "--output"},
	},
	{Program: shell.Program{Names: []string{"tr"}}, lists: translatedLines},
	{
		Program: shell.Program{
			Names: []string{"cut"}, Valued: []string{"-d", "--delimiter", "-f", "--fields", "-c", "-b"},
		},
		operands: printed, showsOnlyNames: cutsToNames,
	},
	{
		Program: shell.Program{
			Names: []string{"grep", "egrep", "fgrep", "ggrep"},
			Valued: []string{"-e", "--regexp", "-f", "--file", "-A", "-B", "-C", "-m", "--max-count", "--include", "--exclude",
				"--exclude-dir"},
		},
		operands: searched, script: []string{"-e", "--regexp", "-f", "--file"}, showsOnlyNames: findsOnlyNames,
		quiet:     []string{"-q", "--quiet", "-c", "--count", "-l", "-L", "--files-with-matches", "--files-without-match"},
		recursive: []string{"-r", "-R", "--recursive"}, acts: searchActs, lists: grepListing,
	},
	{
		Program: shell.Program{
			Names: []string{"rg", "ag"},
			Valued: []string{"-e", "--regexp", "-f", "--file", "-A", "-B", "-C", "-m", "--max-count", "-g", "--glob", "-t",
				"--type", "-T", "--type-not", "-r", "--replace", "--max-depth", "--sort"},
		},
		operands: searched, script: []string{"-e", "--regexp", "-f", "--file", "--files"},
		quiet:           []string{"-q", "--quiet", "-c", "--count", "-l", "--files-with-matches", "--files"},
		alwaysRecursive: true, acts: searchActs, lists: grepListing,
	},
	{
		Program: shell.Program{
			Names: []string{"sed", "gsed"}, Style: shell.Shortened,
			Valued: []string{"-e", "--expression", "-f", "--file"}, Attached: []string{"-i", "--in-place"},
		},
		acts: sedActs, showsOnlyNames: substitutesValues,
	},
	{
		Program:  shell.Program{Names: []string{"awk", "gawk", "mawk"}, Valued: []string{"-F", "-v", "-f", "-i"}},
		operands: printed, script: []string{"-f"}, inPlace: []string{"-i"}, showsOnlyNames: printsFirstField,
		acts: awkActs,
	},
	{
		Program: shell.Program{
			Names: []string{"jq"}, Valued: []string{"-f", "--from-file", "--indent"},
			Paired: []string{"--arg", "--argjson", "--slurpfile", "--rawfile"},
		},
		operands: printed, script: []string{"-f", "--from-file"}, showsOnlyNames: listsKeys,
	},
	{
		Program: shell.Program{
			Names: []string{"yq"}, Valued: []string{"-o", "-p"},
			Subcommands: shell.Programs{{Names: []string{"eval", "e", "eval-all", "ea"}}},
		},
		operands: printed, script: []string{"--from-file"}, inPlace: []string{"-i", "--inplace", "--in-place"},
	},
	{
		Program: shell.Program{
			Names: []string{"perl", "ruby"}, Valued: []string{"-e", "-E", "-I", "-M", "-r"}, Attached: []string{"-i"},
		},
		operands: printed, script: []string{"-e", "-E"}, inPlace: []string{"-i"}, showsOnlyNames: printsNoValues,
	},
	{
		Program: shell.Program{Names: []string{"wc", "cmp", "cksum", "md5", "md5sum", "shasum", "sha1sum", "sha256sum",
			"sha512sum"}},
		operands: summarised,
	},
	{Program: shell.Program{Names: []string{"source", "."}}, operands: consumed},
	{Program: shell.Program{Names: []string{"ls"}, Valued: []string{"-I", "--ignore"}}, lists: lsListing},
	{Program: shell.Program{Names: []string{"fd", "fdfind"}}, lists: fdListing},
}

func cutsToNames(args shell.Arguments) bool {
	delimiter, _ := args.Value("-d", "--delimiter")
	fields, _ := args.Value("-f", "--fields")
	return delimiter.Text == "=" && fields.Text == "1"
}

func substitutesValues(args shell.Arguments) bool {
	script, _ := args.Value("-e", "--expression")
	parts := strings.Split(strings.NewReplacer("|", "/", "#", "/").Replace(cmp.Or(script.Text, args.Operand(0))), "/")
	if len(parts) < 4 || parts[0] != "s" || strings.Contains(parts[2], "&") {
		return false
	}
	// The pattern takes all after the first "=", and may keep what is before that in a group.
	pattern := strings.NewReplacer(`\`, "", "$", "", "^", "").Replace(parts[1])
	name, value, _ := strings.Cut(strings.ReplaceAll(pattern, "[=]", "_"), "=")
	return (value == ".*" || value == ".+" || value == ").*") && !strings.Contains(name, ".")
}

// printsFirstField knows awk -F= '{print $1}'.
func printsFirstField(args shell.Arguments) bool {
	separator, _ := args.Value("-F")
	_, printed, _ := strings.Cut(args.Operand(0), "print")
	printed = strings.NewReplacer("$1", "", "length($2)", "").Replace(printed)
	return separator.Text == "=" && strings.Contains(args.Operand(0), "print $1") && !strings.Contains(printed, "$")
}

// printsNoValues is true for Perl or Ruby unless it prints its input line by line, with more than the names.
func printsNoValues(args shell.Arguments) bool {
	code, _ := args.Value("-e", "-E")
	if args.Has("-p") {
		return substitutesValues(args)
	}
	has := func(text string) bool { return strings.Contains(code.Text, text) }
	printsOnlyStart := has("$F[0]") || (has("$1") && !has("=("))
	return !slices.ContainsFunc([]string{"print", "puts", "say"}, has) || printsOnlyStart
}

// findsOnlyNames knows grep -o '^[A-Z_]*='.
func findsOnlyNames(args shell.Arguments) bool {
	pattern, isAnchored := strings.CutPrefix(args.Operand(0), "^")
	pattern = strings.TrimSuffix(strings.NewReplacer("[^=]", "", "[^#=]", "", "[^=#]", "").Replace(pattern), "=")
	return args.Has("-o", "--only-matching") && isAnchored && !strings.ContainsAny(pattern, ".=^|S")
}

// listsKeys knows a filter of jq's that ends in keys or length.
func listsKeys(args shell.Arguments) bool {
	filter := args.Operand(0)
	last := strings.TrimSpace(filter[strings.LastIndexByte(filter, '|')+1:])
	return !strings.Contains(filter, ",") && slices.Contains([]string{"keys", "keys[]", "keys_unsorted", "length"}, last)
}

func overwritesSecond(s *step) {
	if len(s.args.Operands) == 2 {
		s.overwriteNamed(s.args.Operands[1])
	}
}

// searchActs reads the files that a search is given, and those that it picks in each folder.
func searchActs(s *step) {
	p := s.programOf(s.c)
	recursive := p.alwaysRecursive || s.args.Has(p.recursive...)
	operands := s.afterScript(p.script...)
	if recursive && s.c.Stdin.Text == "" {
		operands = orHere(operands)
	}
	for _, t := range s.allTargets(s.c, operands) {
		if recursive && t.pick == nil && s.mayBeFolder(t) {
			t.pick = s.searchPick()
		}
		s.read(t, recursive && t.pick == nil, func() bool { return !p.hides(s.args) })
	}
}

// fileTypes has the endings of some of ripgrep's types. Any other type is taken to narrow nothing.
var fileTypes = [][]string{
	{"ts", "ts", "tsx", "cts", "mts"}, {"js", "js", "jsx", "cjs", "mjs", "vue"}, {"py", "py", "pyi"}, {"go", "go"},
	{"rust", "rs"}, {"java", "java", "jsp", "jspx", "properties"}, {"md", "md", "mdx", "markdown"},
	{"html", "html", "htm", "ejs"}, {"css", "css", "scss"}, {"yaml", "yaml", "yml"}, {"sql", "sql", "psql"},
}

// searchPick returns the files that grep -r or ripgrep looks at in a folder.
func (s *step) searchPick() *pick {
	texts := func(flags ...string) (values []string) {
		for _, value := range s.args.Values(flags...) {
			values = append(values, value.Text)
		}
		return values
	}
	included, excluded := texts("--include", "-g", "--glob"), texts("--exclude", "--exclude-dir")
	isGrep := strings.HasSuffix(s.c.Name(), "grep")
	if isGrep || slices.ContainsFunc(included, func(glob string) bool { return !strings.HasPrefix(glob, "!") }) {
		return searchGlobs(included, excluded) // for ripgrep, a glob outranks all else
	}
	unrestricted := len(s.args.Values("-u", "--unrestricted"))
	if unrestricted < 2 && !s.args.Has("--hidden", "-.") {
		excluded = append(excluded, ".*")
	}
	for _, name := range texts("-t", "--type") {
		glob := "*"
		if i := slices.IndexFunc(fileTypes, func(row []string) bool { return row[0] == name }); i >= 0 {
			glob = "*.{" + strings.Join(fileTypes[i][1:], ",") + "}"
		}
		included = append(included, glob)
	}
	p := searchGlobs(included, excluded)
	if unrestricted == 0 && !s.args.Has("--no-ignore", "--no-ignore-vcs") {
		p.states = anyState &^ ignored
	}
	return p
}

func sedActs(s *step) {
	// BSD's -i takes its suffix as an argument of its own, which is mostly an empty one.
	inPlace := s.args.Has("-i", "--in-place")
	if first := s.args.Operand(0); inPlace && (first == "" || first == ".bak" || first == ".orig") {
		s.args.Operands = afterFirst(s.args.Operands)
	}
	scripts, files := s.args.Values("-e", "--expression"), s.afterScript("-e", "--expression", "-f", "--file")
	scripts = append(scripts, s.args.Operands[:len(s.args.Operands)-len(files)]...)
	for _, script := range scripts {
		if file, ok := writtenBySed(script.Text); ok && script.Known() {
			s.overwriteNamed(plain(file))
		}
	}
	for _, t := range s.allTargets(s.c, files) {
		switch {
		case !inPlace:
			s.read(t, false, func() bool { return !substitutesValues(s.args) })
		case s.args.Has("-n", "--quiet"): // keeps only what the script prints, which is often meant as a look
			s.overwrite(t, nil)
		case len(scripts) == 1 && scripts[0].Known():
			s.edit(t, func(old content) content {
				return old.changed(func(text string) (string, bool) { return substitute(scripts[0].Text, text) })
			})
		default:
			s.edit(t, nil)
		}
	}
}
