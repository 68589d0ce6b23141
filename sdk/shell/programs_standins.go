package shell

import (
	"slices"
	"strings"
)

// windowsTools are the programs of Windows that work on files. Each launches the Unix command that
// would do the same.
var windowsTools = Programs{
	{Names: []string{"robocopy"}, launcher: &launcher{read: robocopyLaunches}},
	{Names: []string{"xcopy"}, launcher: &launcher{read: xcopyLaunches}},
	{Names: []string{"findstr"}, launcher: &launcher{read: findstrLaunches}},
	{Names: []string{"forfiles"}, launcher: &launcher{read: forfilesLaunches}},
	{Names: []string{"takeown"}, launcher: &launcher{read: takeownLaunches}},
	{Names: []string{"icacls"}, launcher: &launcher{read: icaclsLaunches}},
}

func standingIn(program string, args ...[]Word) []Launch {
	return []Launch{{Program: Word{Text: program}, Args: slices.Concat(args...), standsIn: true}}
}

func plainWords(texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	return words
}

func wordsIf(given bool, texts ...string) []Word {
	if !given {
		return nil
	}
	return plainWords(texts...)
}

// asPattern returns a path in which the program matches wildcards itself.
func asPattern(w Word) Word {
	w = withSlashes(w)
	w.Glob = strings.ContainsAny(w.Text, "*?")
	return w
}

func inFolder(folder, name Word) Word {
	return Concat(withSlashes(folder), Word{Text: "/"}, name)
}

// valuesAfter returns the words between a switch and the next.
func valuesAfter(args []Word, names ...string) []Word {
	var values []Word
	taking := false
	for _, arg := range args {
		if isCmdSwitch(arg.Text) {
			taking = containsFold(names, strings.TrimLeft(arg.Text, "/"))
		} else if taking {
			values = append(values, arg)
		}
	}
	return values
}

func robocopyLaunches(c *Command, _ Arguments) []Launch {
	given, _ := splitSwitches(c.Args)
	if len(c.Args) < 2 || given.has("l", "?") {
		return nil
	}
	source, destination, names := c.Args[0], c.Args[1], c.Args[2:]
	if end := slices.IndexFunc(names, func(w Word) bool { return isCmdSwitch(w.Text) }); end >= 0 {
		names = names[:end]
	}
	if !given.has("e", "s", "mir", "purge") {
		return copiesNamed(source, destination, names, given.has("mov", "move"))
	}
	args := slices.Concat(plainWords("-r"), wordsIf(given.has("mir", "purge"), "--delete"),
		wordsIf(given.has("mov", "move"), "--remove-source-files"), wordsIf(given.has("xo", "xn", "xc"), "--update"))
	for _, excluded := range valuesAfter(c.Args, "xd", "xf") {
		name, _ := withSlashes(excluded).CutPrefix(withSlashes(source).Text + "/")
		args = append(args, Word{Text: "--exclude"}, name)
	}
	for _, name := range names {
		args = append(args, Word{Text: "--include"}, name)
	}
	return standingIn("rsync", args, []Word{inFolder(source, Word{}), inFolder(destination, Word{})})
}

// copiesNamed is robocopy for the files of one folder.
func copiesNamed(source, destination Word, names []Word, moves bool) []Launch {
	if len(names) == 0 {
		names = plainWords("*")
	}
	var files []Word
	for _, name := range names {
		files = append(files, asPattern(inFolder(source, name)))
	}
	program := "cp"
	if moves {
		program = "mv"
	}
	return standingIn(program, files, []Word{inFolder(destination, Word{})})
}

func xcopyLaunches(c *Command, _ Arguments) []Launch {
	given, operands := splitSwitches(c.Args)
	if len(operands) == 0 || given.has("l", "t", "?") {
		return nil
	}
	source, destination := asPattern(operands[0]), withSlashes(append(operands, Word{Text: "."})[1])
	if source.Glob {
		return standingIn("cp", wordsIf(given.has("s", "e"), "-r"), []Word{source, inFolder(destination, Word{})})
	}
	if given.has("s", "e", "i") { // what the folder holds, and not the folder
		return standingIn("rsync", plainWords("-r"), []Word{inFolder(source, Word{}), inFolder(destination, Word{})})
	}
	return standingIn("cp", []Word{source, destination})
}

func findstrLaunches(c *Command, _ Arguments) []Launch {
	given, operands := splitSwitches(c.Args)
	pattern := unknownWord("…") // it has a syntax of its own
	if !given.has("c", "g") && len(operands) > 0 {
		operands = operands[1:]
	}
	args := append(wordsIf(given.has("m"), "-l"), Word{Text: "-e"}, pattern)
	for _, file := range operands {
		args = append(args, asPattern(file))
	}
	return standingIn("grep", args)
}

func forfilesLaunches(c *Command, _ Arguments) []Launch {
	given, _ := splitSwitches(c.Args)
	code := valuesAfter(c.Args, "c")
	if len(code) == 0 || !code[0].Known() {
		return nil
	}
	args := []Word{withSlashes(append(valuesAfter(c.Args, "p"), Word{Text: "."})[0])}
	args = slices.Concat(args, plainWords("-mindepth", "1"), wordsIf(!given.has("s"), "-maxdepth", "1"))
	for _, mask := range valuesAfter(c.Args, "m") {
		args = append(args, plainWords(cmdNameTest(mask.Text)...)...)
	}
	if given.has("d") || strings.Contains(code[0].Text, "@isdir") {
		args = append(args, plainWords(undecidedTest()...)...)
	}
	args = append(args, Word{Text: "-exec"})
	placeholders := strings.NewReplacer("@path", "{}", "@PATH", "{}", "@file", "{}", "@FILE", "{}", "@relpath", "{}")
	for _, word := range splitCommandLine(placeholders.Replace(code[0].Text)) {
		args = append(args, Word{Text: word.text})
	}
	return standingIn("find", args, plainWords(";"))
}

func takeownLaunches(c *Command, _ Arguments) []Launch {
	given, _ := splitSwitches(c.Args)
	files := valuesAfter(c.Args, "f")
	if len(files) == 0 {
		return nil
	}
	return standingIn("chown", wordsIf(given.has("r"), "-R"), []Word{{Text: "owner"}, asPattern(files[0])})
}

func icaclsLaunches(c *Command, _ Arguments) []Launch {
	given, operands := splitSwitches(c.Args)
	if len(operands) == 0 || !given.has("grant", "deny", "remove", "reset", "setowner", "inheritance") {
		return nil
	}
	return standingIn("chmod", wordsIf(given.has("t"), "-R"), []Word{{Text: "mode"}, asPattern(operands[0])})
}
