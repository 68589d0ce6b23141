package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A quoting is the context of a piece of text. Its value lists what a backslash escapes there.
type quoting string

const (
	unquoted  quoting = ""
	inQuotes  quoting = "$`\"\\"
	inHeredoc quoting = "$`\\"
)

// An expansion builds the fields of one word.
type expansion struct {
	*reader
	scope *scope
	frame frame
	// splits is true for an argument, in which an unquoted value breaks at white space.
	splits bool

	done          []field
	text          strings.Builder
	started, glob bool
}

// expandAll expands arguments, each of which may give any number of fields.
func (r *reader) expandAll(words []*syntax.Word, s *scope, f frame) []field {
	var fields []field
	for _, word := range words {
		if word == nil || r.err != nil {
			continue
		}
		for _, parts := range r.braces(word) {
			x := expansion{reader: r, scope: s, frame: f, splits: true}
			x.parts(parts, unquoted)
			fields = append(fields, x.finish()...)
		}
	}
	return fields
}

// expandOne expands a word that stays whole, such as the value of an assignment.
func (r *reader) expandOne(word *syntax.Word, s *scope, f frame) field {
	if word == nil {
		return field{}
	}
	x := expansion{reader: r, scope: s, frame: f}
	x.parts(word.Parts, unquoted)
	return joinFields(x.finish())
}

func (x *expansion) finish() []field {
	if x.started && x.spend(wordCost) {
		x.done = append(x.done, field{x.text.String(), x.glob})
	}
	x.text.Reset()
	x.started, x.glob = false, false
	return x.done
}

func (x *expansion) write(text string) {
	if x.spend(len(text)) {
		x.text.WriteString(text)
		x.started = true
	}
}

func (x *expansion) parts(parts []syntax.WordPart, q quoting) {
	defer x.leave()
	if !x.enter() {
		return
	}
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if i == 0 && q == unquoted {
				text = x.tilde(text)
			}
			x.literal(text, q)
		case *syntax.SglQuoted:
			if part.Dollar {
				x.write(withoutMarks(unescape(part.Value)))
			} else {
				x.write(part.Value)
			}
		case *syntax.DblQuoted:
			x.started = x.started || len(part.Parts) == 0
			x.parts(part.Parts, inQuotes)
		case *syntax.ParamExp:
			for i, value := range x.parameter(part) {
				if i > 0 {
					x.finish()
				}
				x.value(value, q)
			}
		case *syntax.CmdSubst:
			x.value(field{text: x.substitute(part)}, q)
		case *syntax.ProcSubst:
			x.write(x.processFile(part))
		case *syntax.ExtGlob:
			x.write(part.Op.String() + part.Pattern.Value + ")")
			x.glob = true
		default:
			x.substitutionsIn(part, x.scope, x.frame)
			x.write(x.unknown("$((…))"))
		}
	}
}

// tilde writes the home folder that a word starts with, also after name=, and returns the rest.
func (x *expansion) tilde(text string) string {
	if name, _, ok := strings.Cut(text, "=~"); ok && syntax.ValidName(name) {
		x.write(name + "=")
		text = text[len(name)+1:]
	}
	prefix, _, _ := strings.Cut(text, "/")
	user, ok := strings.CutPrefix(prefix, "~")
	switch {
	case !ok:
		return text
	case user == "" || user == x.scope.inherited["USER"]:
		x.write(x.scope.text("HOME"))
	case user == "+":
		x.write(x.scope.dir.text)
	case user == "root":
		x.write("/root")
	case syntax.ValidName(user):
		x.write("/home/" + user)
	default:
		return text
	}
	return text[len(prefix):]
}

func (x *expansion) literal(text string, q quoting) {
	for text != "" {
		plain, escaped, found := strings.Cut(text, `\`)
		if q == unquoted && isGlob(plain) {
			x.glob = true
		}
		x.write(plain)
		if !found {
			return
		}
		if escaped == "" || (q != unquoted && !strings.Contains(string(q), escaped[:1])) {
			x.write(`\`)
			text = escaped
		} else {
			x.write(escaped[:1])
			text = escaped[1:]
		}
	}
}

func isGlob(text string) bool {
	return strings.ContainsAny(text, "*?[") && text != "["
}

// value writes the result of a variable or a substitution.
func (x *expansion) value(value field, q quoting) {
	// The variable of for f in *.txt stands for the files, so it stays a glob within quotes.
	x.glob = x.glob || value.glob
	if q != unquoted || !x.splits {
		x.write(value.text)
		return
	}
	for rest := value.text; rest != "" && x.spend(1); {
		end := strings.IndexAny(rest, " \t\n")
		if end == 0 {
			x.finish()
			rest = rest[1:]
			continue
		}
		if end < 0 {
			end = len(rest)
		}
		x.glob = x.glob || isGlob(rest[:end])
		x.write(rest[:end])
		rest = rest[end:]
	}
}

func (x *expansion) substitute(substitution *syntax.CmdSubst) string {
	f := x.frame
	f.captured = true
	if len(substitution.Stmts) == 1 && substitution.Stmts[0].Cmd == nil {
		before := len(x.found.Commands)
		x.list(substitution.Stmts, x.scope.subshell(), f)
		if len(x.found.Commands) == before {
			return x.unknown("$(<file)")
		}
		return x.mark("$(<file)", Gap{From: x.found.Commands[len(x.found.Commands)-1]})
	}
	return strings.TrimRight(x.list(substitution.Stmts, x.scope.subshell(), f), "\n")
}

// processFile returns the name of the pipe behind <(...) or >(...).
func (x *expansion) processFile(process *syntax.ProcSubst) string {
	f := x.frame
	if process.Op == syntax.CmdOut {
		f.stdin = ""
	}
	before := len(x.found.Commands)
	output := x.list(process.Stmts, x.scope.subshell(), f)
	if len(x.found.Commands) == before {
		return x.unknown(processLabel)
	}
	last := x.found.Commands[len(x.found.Commands)-1]
	x.piped[last] = output
	return x.mark(processLabel, Gap{From: last})
}

const processLabel = "<(…)"

// pipedText returns what is to be read from a file that is written <(...).
func (r *reader) pipedText(file Word) (string, bool) {
	if file.Text != processLabel || file.Known() {
		return "", false
	}
	return r.piped[file.Gaps[0].From], true
}
