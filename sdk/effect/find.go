package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A findCall is a run of find: the folders that it starts from, and its expression.
type findCall struct {
	roots        []shell.Word
	followsRoots bool
	expression   findTest
	// actions are those that the expression holds: -delete, -print, or the program of an -exec.
	actions            []string
	minDepth, maxDepth int
	// contentsFirst is -depth, under which -prune does nothing.
	contentsFirst bool

	// names are the patterns of the tests on names that are not negated.
	names []string

	words   []shell.Word
	nesting int
}

// A findTest is a part of an expression. It is told how sure it is that find gets as far as this part.
type findTest func(v *findVisit, reached answer) answer

// A findVisit is the expression at work on one file.
type findVisit struct {
	findEntry
	// action is the one that is asked about, and acts whether it has been reached.
	action       string
	acts, prunes answer
}

func parseFind(c *shell.Command) *findCall {
	f := &findCall{words: c.Args, maxDepth: -1}
	for len(f.words) > 0 && slices.Contains([]string{"-H", "-L", "-P", "-E", "-x", "-s", "-d", "--"}, f.peek()) {
		flag := f.next().Text
		f.followsRoots = f.followsRoots || flag == "-L" || flag == "-H"
	}
	for len(f.words) > 0 && !strings.HasPrefix(f.peek(), "-") && f.peek() != "(" && f.peek() != "!" {
		f.roots = append(f.roots, f.next())
	}
	f.roots, f.expression = orHere(f.roots), f.list()
	if len(f.actions) == 0 {
		f.expression = both(f.expression, f.action("-print", yes))
	}
	return f
}

func (f *findCall) peek() string {
	if len(f.words) == 0 {
		return ""
	}
	return f.words[0].Text
}

func (f *findCall) next() shell.Word {
	if len(f.words) == 0 {
		return shell.Word{}
	}
	word := f.words[0]
	f.words = f.words[1:]
	return word
}

// list reads alternatives, up to a closing bracket. A comma runs both its sides.
func (f *findCall) list() findTest {
	test := f.sequence()
	for f.peek() == "-o" || f.peek() == "-or" || f.peek() == "," {
		left, isComma, right := test, f.next().Text == ",", f.sequence()
		if isComma {
			left = both(test, constant(no))
		}
		test = negated(both(negated(left), negated(right)))
	}
	return test
}

func (f *findCall) sequence() findTest {
	test := constant(yes)
	for len(f.words) > 0 && !slices.Contains([]string{"-o", "-or", ",", ")"}, f.peek()) {
		test = both(test, f.term())
	}
	return test
}

// maxNesting is how deep the brackets of an expression are followed.
const maxNesting = 64

func (f *findCall) term() findTest {
	f.nesting++
	if f.nesting > maxNesting {
		f.words = nil
		return f.action("-delete", maybe)
	}
	defer func() { f.nesting-- }()
	switch word := f.next().Text; word {
	case "!", "-not":
		defer func(names []string) { f.names = names }(f.names)
		return negated(f.term())
	case "(":
		defer f.next()
		return f.list()
	case "-exec", "-execdir", "-ok", "-okdir":
		program := f.peek()
		for len(f.words) > 0 && f.peek() != ";" && f.peek() != "+" {
			f.next()
		}
		if f.next().Text == "+" || program == "echo" || program == "ls" {
			return f.action(program, yes)
		}
		return f.action(program, maybe)
	case "-delete":
		f.contentsFirst = true
		return f.action(word, yes)
	case "-print", "-print0":
		return f.action("-print", yes)
	case "-printf", "-fprint", "-fprint0", "-fls":
		f.next()
		return f.action(word, yes)
	case "-ls":
		return f.action(word, yes)
	case "-prune":
		f.names = nil
		return func(v *findVisit, reached answer) answer {
			v.prunes = max(v.prunes, reached)
			return yes
		}
	default:
		return f.condition(word)
	}
}

func (f *findCall) action(name string, result answer) findTest {
	f.actions = append(f.actions, name)
	return func(v *findVisit, reached answer) answer {
		if v.action == name {
			v.acts = max(v.acts, reached)
		}
		return result
	}
}

func constant(result answer) findTest { return func(*findVisit, answer) answer { return result } }

func negated(test findTest) findTest {
	return func(v *findVisit, reached answer) answer { return test(v, reached).not() }
}

func both(left, right findTest) findTest {
	return func(v *findVisit, reached answer) answer {
		first := left(v, reached)
		if first == no {
			return no
		}
		return min(first, right(v, min(reached, first)))
	}
}

// pick returns the files below one of the roots for which an action is reached.
func (f *findCall) pick(action, root, printed string) *pick {
	v := &findVisit{} // it is used again for each of very many files
	visit := func(entry findEntry) *findVisit {
		*v = findVisit{findEntry: entry, action: action}
		f.expression(v, yes)
		return v
	}
	entryAt := func(below string, isFolder bool) findEntry {
		return findEntry{root: root, prefix: printed, below: below, isFolder: isFolder}
	}
	entered := map[string]answer{}
	var enters func(folder string) answer
	enters = func(folder string) answer {
		result, known := entered[folder]
		if known {
			return result
		}
		result = answerOf(depthOf(folder) != f.maxDepth)
		if folder != "" {
			result = min(result, enters(folderOf(folder)))
		}
		if result != no && !f.contentsFirst && depthOf(folder) >= f.minDepth {
			result = min(result, visit(entryAt(folder, true)).prunes.not())
		}
		entered[folder] = result
		return result
	}
	return &pick{
		generated: visit(findEntry{anyWork: true}).acts == no,
		enters:    func(folder string) bool { return enters(folder) != no },
		match: func(below string, isFolder bool) answer {
			reached := answerOf(depthOf(below) >= f.minDepth)
			if reached != no && below != "" {
				reached = enters(folderOf(below))
			}
			if reached == no {
				return no
			}
			return min(reached, visit(entryAt(below, isFolder)).acts)
		},
	}
}
