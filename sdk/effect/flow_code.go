package effect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/sdk/shell"
)

// A variableUse is where code takes the value of an environment variable.
type variableUse struct {
	name string
	// before and after are the rest of its statement.
	before, after string
}

// getters are what stands before the name of an environment variable in Python, JavaScript, Ruby, Perl, PHP and awk.
var getters = []string{
	"os.environ[", "os.environ.get(", "os.getenv(", "process.env.", "process.env[", "ENV[", "ENV.fetch(", "$ENV{",
	" getenv(", "ENVIRON[",
}

// allVariables are the ways to spell them all, each as the last argument of a call.
var allVariables = []string{
	"os.environ)", "process.env)", "dotenv_values())", "dotenv_values('.env'))", `dotenv_values(".env"))`,
}

var (
	printFunctions = []string{"print", "pprint", "printf", "puts", "echo", "say", "console.log", "console.error"}
	// textFunctions return some or all of the text that they are given. A plain bracket has no name.
	textFunctions = []string{"", "str", "repr", "dict", "substr", "JSON.stringify", "json.dumps"}
)

// variablesInCode returns the uses that an interpreter's code prints, directly or by way of a local name.
func variablesInCode(c *shell.Command) (printed []variableUse) {
	const maxStatements, maxLength = 1000, 1000
	code, _ := c.Code() // awk's program counts, though it runs no command
	if code.Text == "" {
		return nil
	}
	statements := strings.FieldsFunc(code.Text, func(r rune) bool { return r == ';' || r == '\n' })
	if c.Name() == "node" && hasWord(c.Args, "-p", "--print", "-pe") && len(statements) > 0 {
		statements[len(statements)-1] = "print(" + statements[len(statements)-1] + ")"
	}
	locals := map[string]string{}
	for _, statement := range statements[:min(len(statements), maxStatements)] {
		statement = statement[:min(len(statement), maxLength)]
		for _, use := range append(directUses(statement), usesOfLocals(statement, locals)...) {
			if local, ok := use.assignedTo(); ok {
				locals[local] = use.name
			} else if use.isPrinted() {
				printed = append(printed, use)
			}
		}
	}
	return printed
}

func directUses(statement string) (uses []variableUse) {
	for _, getter := range getters {
		for _, at := range indexes(statement, getter) {
			rest := strings.TrimLeft(statement[at+len(getter):], `'"`)
			after := strings.TrimLeftFunc(rest, isInName)
			name := rest[:len(rest)-len(after)]
			if end := strings.IndexAny(after, ")]}"); !strings.HasSuffix(getter, ".") {
				after = after[end+1:]
			}
			uses = append(uses, variableUse{name, statement[:at], after})
		}
	}
	for _, whole := range allVariables {
		for _, at := range indexes(statement, whole) {
			uses = append(uses, variableUse{AllVariables, statement[:at], statement[at+len(whole)-1:]})
		}
	}
	return uses
}

// usesOfLocals takes the local names, each with the variable whose value it has.
func usesOfLocals(statement string, locals map[string]string) (uses []variableUse) {
	after := statement
	for word := range strings.FieldsFuncSeq(statement, func(r rune) bool { return !isInName(r) }) {
		_, after, _ = strings.Cut(after, word)
		before := statement[:len(statement)-len(after)-len(word)]
		isQuoted := strings.Count(before, `"`)%2 == 1 || strings.Count(before, "'")%2 == 1
		if name, ok := locals[word]; ok && (!isQuoted || strings.HasSuffix(before, "{")) {
			uses = append(uses, variableUse{name, before, after})
		}
	}
	return uses
}

// assignedTo returns key for key = os.getenv("KEY").
func (u variableUse) assignedTo() (string, bool) {
	target, ok := strings.CutSuffix(strings.TrimSpace(u.before), "=")
	local := lastName(target)
	return local, ok && local != "" && !strings.Contains(target, "(") && !u.isOnlyTested()
}

// isPrinted follows the value outwards, through the calls that are open where it stands.
func (u variableUse) isPrinted() bool {
	if u.isOnlyTested() {
		return false
	}
	for i, depth := len(u.before)-1, 0; i >= 0; i-- {
		switch {
		case u.before[i] == ')':
			depth++
		case u.before[i] != '(':
		case depth > 0:
			depth--
		case !slices.Contains(textFunctions, lastName(u.before[:i])):
			return slices.Contains(printFunctions, lastName(u.before[:i]))
		}
	}
	// Ruby, Perl, PHP and awk print without brackets.
	return slices.ContainsFunc(strings.Fields(u.before), func(word string) bool {
		return slices.Contains(printFunctions, word)
	})
}

// isOnlyTested knows the ways to ask whether a value is set, or how long it is.
func (u variableUse) isOnlyTested() bool {
	before, after := strings.TrimSpace(u.before), strings.TrimPrefix(strings.TrimSpace(u.after), "?.")
	after = strings.TrimPrefix(after, ".")
	precedes := func(text string) bool { return strings.HasSuffix(before, text) }
	follows := func(text string) bool { return strings.HasPrefix(after, text) }
	return slices.ContainsFunc([]string{"!", " if", "not", " in", "typeof", "==", "!="}, precedes) ||
		slices.ContainsFunc([]string{"length", "size", "starts", "ends", "nil?", "? ", "==", "!=", "is ", "&&"}, follows)
}

// isCut reports whether only a part of the value may be left, as of key[-8:] and key.slice(4).
func (u variableUse) isCut() bool {
	return strings.IndexAny(u.after, "[.?") == 0 || strings.HasSuffix(u.before, "substr(")
}

// lastName returns the name with which a text ends, such as console.log.
func lastName(text string) string {
	text = strings.TrimRight(text, " ")
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return isInName(r) || r == '.' })):]
}

func isInName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func indexes(text, part string) (found []int) {
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return found
		}
		from += at
		found = append(found, from)
	}
}
