package options

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/internal/shellcode"
)

const (
	asWords     = `write the words with spaces between, as in "kubectl apply"; * stands for any text in a word`
	oneCommand  = `write one command, which is found anywhere on a line; a redirect's file takes a rule about paths`
	hasOperator = "has a shell operator, which is no part of any one command"
	hasPrefix   = "ends a word with :*, as a permission rule does"

	// withVerbs are programs whose first word is one of a fixed set, and withGroups those whose second is too.
	withVerbs = `(?:git|npm|pip3?|uv|poetry|cargo|go|brew|apt|apt-get|docker|podman|kubectl|helm|terraform|tofu|pulumi|` +
		`systemctl|gh|aws|az|gcloud)`
	withGroups = `(?:gh|aws|az|gcloud|docker compose|docker system|docker volume|git stash|git remote)`
)

// commandSigns are searched for in a pattern whose words have single spaces between them.
var commandSigns = []sign{
	permissionRule, negation,
	certain(`^([^ ]+|`+withVerbs+` [\w-]+|(?:pnpm|yarn|bun) (?:install|add|remove|publish)|`+withGroups+`(?: [\w-]+)+|`+
		`.* -[\w-]+):\*$`, hasPrefix, `write "${1}"`),

	certain(`^\^|^/[^ /]+ .*/[gi]*$|\w\$$|\(\?|\([^ ()]*\|.*\)|\.\+|\[(?:\^|a-z|A-Z|0-9)`, isRegexp, asWords),
	certain(`\\[sSdw][+*]|\w\\s(?:-|\*| |$)|(?:^| )\\b|\\b(?: |$)|\\\.\w+(?: |$)`, isRegexp, asWords),
	certain(`^\.\*|^[^ ]*\.\*[^ ]|\.\*-|[a-z]\.\*[a-z]|^`+withVerbs+`(?: [\w-]*)?\.\*`, isRegexp, asWords),
	doubtful(` \.\* | -[\w-]+\.\*`, isRegexp, asWords),

	certain(`(?:^| )(?:\|&?|\|\||&&?|\d?>>?|&>|<<?<?|\d?>&\d)(?: |$)|(?:^| )\d?>>?[/.\w~]`, hasOperator, oneCommand),
	certain(`^[^ ]*[|;&<>]|\w&&|\w; \w|\| ?(?:ba|z)?sh$`, hasOperator, oneCommand),
	certain(`^[^ ]+ [\w-]+\|[\w|-]+$| -[\w-]+\|-`, "lists alternatives with |", "give each its own pattern"),
	certain(`(?:^|[ =])["']|["'](?: |$)`, "has quotes, which the shell takes off before words are compared",
		`leave them out, and write * for a space within one argument, as in "psql *DROP*TABLE*"`),
	certain(`^[^ ]*\\|\\(?: |$)| \\[-*;]`, "has a backslash, which escapes nothing here",
		"leave it out; name a program without its folder, and write [*] for a star"),
	certain(`\{[^ {}]*,[^{}]*\}|^[^ ]*,|^[^ ]+ [\w-]+, `, "lists alternatives", "give each its own pattern"),
	certain(`\$\{?HOME\b`, "has a variable that the shell fills in before words are compared", "write ~"),

	certain(`^[A-Za-z_]\w*=[^ ]* ?(.*)`, "starts with an assignment, and a pattern starts with a program", `write "${1}"`),
	certain(`^(-.*)`, "starts with a flag, and a pattern starts with a program",
		`name the program, or write "* ${1}" for any`),
	certain(`(?i)^([^ ]+)\.(?:exe|cmd|bat)( .*)?$`, "has an ending that is dropped before programs are compared",
		`write "${1}${2}"`),
	certain(`^[^ ]*[?()\[]`, "has a wildcard that is not *", asWords),
}

func checkCommand(pattern string) *Flaw {
	words := strings.Fields(pattern)
	if i := slices.Index(words, ";"); i >= 0 && !slices.Contains(words[:i], "-exec") {
		return &Flaw{Fact: hasOperator, Hint: oneCommand}
	}
	return firstFlaw(strings.Join(words, " "), commandSigns)
}

func checkShell(command string) *Flaw {
	_, flaw := parseShell(command)
	return flaw
}

func parseShell(command string) (*syntax.File, *Flaw) {
	if len(command) > shellcode.MaxSize {
		return nil, &Flaw{Fact: fmt.Sprintf("is over the limit of %d KB", shellcode.MaxSize>>10), Hint: "put it in a script"}
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(command), "")
	if err != nil {
		fact := fmt.Sprintf("is not a command that sh can read (%v)", err)
		return nil, &Flaw{Fact: fact, Hint: "mend it, or put it in a script"}
	}
	return file, nil
}

var fileCommandSigns = []sign{
	certain(`(?i)(?:^|[ ="'])(?:\{\{? ?(?:file|files|path|file_?path|file_?name)? ?\}\}?|%[fs]|`+
		`\$\{?(?:CLAUDE_)?FILE(?:_?PATHS?|NAME|S)?\}?)(?:[ "']|$)`,
		"has a placeholder, which nothing fills in", "leave it out, since the file is added to the command's end"),
}

// checkFileCommand also looks at where the file would go.
func checkFileCommand(command string) *Flaw {
	command = strings.TrimSpace(command)
	if flaw := firstFlaw(command, fileCommandSigns); flaw != nil {
		return flaw
	}
	file, flaw := parseShell(command + ` "$@"`)
	if flaw != nil || strings.Contains(command, "$1") || strings.Contains(command, "$@") {
		return flaw
	}
	var programs []string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			if program := call.Args[0].Lit(); !slices.Contains(preparations, program) {
				programs = append(programs, program)
			}
			return false
		}
		return true
	})
	if len(programs) > 1 {
		return &Flaw{
			Fact: "runs several programs, of which only the last gets the file",
			Hint: `give each a command of its own, or pass the file on as "$1"`, Doubtful: true,
		}
	}
	return nil
}

// preparations are the commands that need no file.
var preparations = []string{"cd", ".", "export", "set", "command", "test", "["}
