package snippet

import (
	"slices"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

// A fileFunction does to files what a shell command does.
type fileFunction struct {
	language Language
	names    []string
	// receivers are what must stand before the dot, with "" for nothing. Without any, anything may.
	receivers []string
	// command takes the first paths of the arguments.
	command string
	paths   int
	// ofPath is true for a method of a path, which is then the command's first argument.
	ofPath bool
}

// The commands that stand for reading and writing.
const (
	reads      = "cat"
	overwrites = "tee"
	appends    = "tee -a"
	// opens is decided by the mode.
	opens = "open"
)

var fileFunctions = []fileFunction{
	{Python, []string{"rmtree"}, nil, "rm -r", 1, false},
	{Python, []string{"remove", "unlink"}, []string{"os"}, "rm", 1, false},
	{Python, []string{"rename", "renames", "replace"}, []string{"os"}, "mv -T", 2, false},
	{Python, []string{"truncate"}, []string{"os"}, overwrites, 1, false},
	{Python, []string{"move"}, []string{"shutil"}, "mv", 2, false},
	{Python, []string{"copy", "copy2", "copyfile"}, []string{"shutil"}, "cp", 2, false},
	{Python, []string{"copytree"}, nil, "cp -rT", 2, false},
	{Python, []string{"open"}, []string{"", "io", "codecs", "gzip"}, opens, 1, false},
	{Python, []string{"to_csv", "to_json", "to_excel", "to_parquet", "savefig"}, nil, overwrites, 1, false},
	{Python, []string{"read_csv", "read_json", "read_excel", "read_parquet", "read_table"}, nil, reads, 1, false},
	{Python, []string{"unlink"}, nil, "rm", 0, true},
	{Python, []string{"rename"}, nil, "mv -T", 1, true},
	{Python, []string{"write_text", "write_bytes"}, nil, overwrites, 0, true},
	{Python, []string{"read_text", "read_bytes"}, nil, reads, 0, true},
	{Python, []string{"open"}, nil, opens, 0, true},

	{JavaScript, []string{"rimraf", "rimrafSync", "emptyDirSync", "removeSync"}, nil, "rm -r", 1, false},
	{JavaScript, []string{"rm", "rmSync", "rmdir", "rmdirSync"}, nil, "rm -r", 1, false},
	{JavaScript, []string{"remove"}, []string{"Deno", "fs", "fse"}, "rm -r", 1, false},
	{JavaScript, []string{"unlink", "unlinkSync"}, nil, "rm", 1, false},
	{JavaScript, []string{"rename", "renameSync"}, nil, "mv -T", 2, false},
	{JavaScript, []string{"copyFile", "copyFileSync", "cp", "cpSync", "copySync"}, nil, "cp -rT", 2, false},
	{JavaScript, []string{"writeFile", "writeFileSync", "writeTextFile", "writeTextFileSync", "createWriteStream",
		"truncate", "truncateSync"}, nil, overwrites, 1, false},
	{JavaScript, []string{"write"}, []string{"Bun"}, overwrites, 1, false},
	{JavaScript, []string{"appendFile", "appendFileSync"}, nil, appends, 1, false},
	{JavaScript, []string{"readFile", "readFileSync", "readTextFile", "readTextFileSync"}, nil, reads, 1, false},
	{JavaScript, []string{"open", "openSync"}, []string{"fs"}, opens, 1, false},

	{Ruby, []string{"rmtree"}, []string{")"}, "rm -r", 0, true},
	{Ruby, []string{"rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure"}, nil,
		"rm -r", 1, false},
	{Ruby, []string{"rm", "rm_f", "remove", "delete"}, []string{"FileUtils", "File"}, "rm", allPaths, false},
	{Ruby, []string{"unlink"}, nil, "rm", allPaths, false},
	{Ruby, []string{"rename", "mv", "move"}, []string{"", "File", "FileUtils"}, "mv", 2, false},
	{Ruby, []string{"copy", "cp", "cp_r"}, []string{"", "FileUtils"}, "cp -r", 2, false},
	{Ruby, []string{"write", "binwrite", "truncate"}, []string{"File", "IO"}, overwrites, 1, false},
	{Ruby, []string{"file_put_contents", "truncate"}, []string{""}, overwrites, 1, false},
	{Ruby, []string{"read", "readlines"}, []string{"File", "IO"}, reads, 1, false},
	{Ruby, []string{"file_get_contents", "readfile"}, []string{""}, reads, 1, false},
	{Ruby, []string{"open", "new"}, []string{"File"}, opens, 1, false},
	{Ruby, []string{"fopen"}, []string{""}, opens, 1, false},
}

// allPaths is more than a call has arguments.
const allPaths = longestExpression

// onFiles returns the command that does to files what the call does, or "".
func (p program) onFiles(call Call) string {
	if p.language == Ruby && call.Name == "open" && call.receiver == "" {
		return p.perlOpen(call)
	}
	i := slices.IndexFunc(fileFunctions, func(f fileFunction) bool { return p.calls(call, f) })
	if i < 0 {
		return ""
	}
	f, arguments := fileFunctions[i], call.arguments()
	paths := slices.Clone(arguments[:min(f.paths, len(arguments))])
	if f.command == opens {
		f.command = opening(mode(arguments[len(paths):]))
	}
	if f.ofPath {
		paths = slices.Insert(paths, 0, call.subject())
	}
	var words []string
	for _, path := range paths {
		if !isKeyword(path) {
			words = append(words, p.path(path, maxHops))
		} else if slices.Contains([]string{"path", "file", "src", "dst"}, path[0].text) {
			words = append(words, p.path(path[2:], maxHops))
		}
	}
	return p.run(f.command, words...)
}

func (p program) calls(call Call, f fileFunction) bool {
	if f.language != p.language || !slices.Contains(f.names, call.Name) {
		return false
	}
	if f.ofPath && call.receiver == "" {
		return false
	}
	isImported := call.receiver == "" && len(f.receivers) == 1 && slices.Contains(p.imported, f.receivers[0])
	return f.receivers == nil || isImported || slices.Contains(f.receivers, call.receiver)
}

// overwritesSomething stands for a write to a path of which nothing is known.
const overwritesSomething = overwrites + " -- " + unknown

// maxMentioned is how many of a program's strings are taken for the files that it may write.
const maxMentioned = 64

// overwritesMentioned returns a command that may overwrite each file which the program names
// anywhere, since a path that it computes mostly comes from a list or a function's argument.
func overwritesMentioned(tokens []token, args []string) string {
	for _, t := range tokens {
		if t.kind == literal {
			args = append(args, t.text)
		}
	}
	var words []string
	for _, text := range args {
		isShort := len(text) > 1 && len(text) < 256
		isPath := isShort && strings.ContainsAny(text, "./") && !strings.ContainsAny(text, " \n:;(){}<>=")
		word := unknown + escapes.ForShell(strings.TrimPrefix(text, "./"))
		if isPath && !strings.Contains(text, "..") && !slices.Contains(words, word) && len(words) < maxMentioned {
			words = append(words, word)
		}
	}
	return overwrites + " -- " + strings.Join(words, " ")
}

// run leaves out a read or a move to a path of which nothing is known, since many a method has such a name.
func (p program) run(command string, words ...string) string {
	isUnknown := len(words) == 0 || words[len(words)-1] == "" || words[len(words)-1] == unknown
	switch {
	case isUnknown && (command == overwrites || strings.HasPrefix(command, "cp")):
		return overwritesSomething
	case isUnknown && !strings.HasPrefix(command, "rm"):
		return ""
	}
	if command == reads && !p.prints {
		command = "wc"
	}
	return command + " -- " + strings.Join(words, " ")
}

// isKeyword reports whether an argument is one such as force: true or columns=names.
func isKeyword(e Expression) bool { return len(e) > 2 && e[0].kind == identifier && e[1].is("=:") }

// mode returns the mode among the arguments that follow the path of an open.
func mode(arguments []Expression) string {
	for i, argument := range arguments {
		if i == 0 && len(argument) == 1 {
			return argument[0].text
		}
		if isKeyword(argument) && argument[0].text == "mode" {
			return argument[2].text
		}
	}
	return "r"
}

func opening(mode string) string {
	switch {
	case strings.HasPrefix(mode, "w"), mode == ">", mode == "+>":
		return overwrites
	case strings.HasPrefix(mode, "a"), strings.HasPrefix(mode, "x"), strings.Contains(mode, "+"), mode == ">>":
		return appends
	}
	return reads
}

// perlOpen reads open(F, ">", "file") and open(F, ">file").
func (p program) perlOpen(call Call) string {
	second := call.Argument(1)
	if len(second) == 0 || second[0].kind != literal {
		return ""
	}
	name := strings.TrimLeft(second[0].text, "+<> ")
	command := opening(strings.TrimSpace(strings.TrimSuffix(second[0].text, name)))
	if third := call.Argument(2); len(third) > 0 {
		return p.run(command, p.path(third, maxHops))
	}
	return p.run(command, p.path(Expression{{literal, name}}, maxHops))
}
