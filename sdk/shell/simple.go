package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simple reads assignments, a program and its arguments.
func (r *reader) simple(c *Command, call *syntax.CallExpr, s *scope, f frame) string {
	// A variable that test looks at has been checked, just as under set -u.
	strict := s.strict
	s.strict = strict || isTest(call)
	fields := r.expandAll(call.Args, s, f)
	s.strict = strict
	if len(fields) == 0 {
		for _, assign := range call.Assigns {
			r.assign(assign, false, s, f)
		}
		r.recordRedirects(c, s)
		r.last = unknownOutcome(r.known)
		return ""
	}
	own := s.subshell()
	for _, assign := range call.Assigns {
		r.assign(assign, true, own, f)
	}
	words := r.words(fields)
	c.Program, c.Args = words[0], words[1:]
	c.Dir, c.Env, c.Stdin = r.word(s.dir), own.exported, r.word(field{text: f.stdin})
	c.MovedBy, c.OtherDir = s.movedBy, r.word(s.otherDir)
	if body := s.function(c.Program.Text); body != nil {
		r.recordRedirects(&Command{Redirects: c.Redirects, Place: c.Place, Launcher: c.Launcher, Line: c.Line}, s)
		output := r.callFunction(body, fields[1:], own.variables, s, f)
		r.last = unknownOutcome(r.known)
		return output
	}
	output := r.run(c, s, f)
	r.last = outcomeOf(c, r.known)
	return output
}

func isTest(call *syntax.CallExpr) bool {
	return len(call.Args) > 0 && (call.Args[0].Lit() == "[" || call.Args[0].Lit() == "test")
}

// run records a command, and follows it into whatever it launches.
func (r *reader) run(c *Command, s *scope, f frame) string {
	r.record(c)
	if r.err != nil || r.builtin(c, s, f) {
		return ""
	}
	if output, ok := r.predictOutput(c, s, f); ok {
		return output
	}
	if output, ok := r.followWritten(c, s, f); ok {
		return output
	}
	if r.followStored(c, s, f) {
		return r.outputOf(c)
	}
	if output, ok := r.follow(c, s, f); ok {
		return output
	}
	return r.outputOf(c) + r.followCode(c, s, f)
}

func (r *reader) assign(assign *syntax.Assign, export bool, s *scope, f frame) {
	if assign.Name == nil {
		return
	}
	name := assign.Name.Value
	old, _ := s.lookup(name)
	var values []field
	if assign.Array != nil {
		for _, element := range assign.Array.Elems {
			values = append(values, r.expandAll([]*syntax.Word{element.Value}, s, f)...)
		}
	} else {
		values = []field{r.expandOne(assign.Value, s, f)}
	}
	switch {
	case assign.Index != nil, assign.Append && assign.Array != nil:
		r.spend(wordCost * len(old.values))
		values = slices.Concat(old.values, values)
	case assign.Append:
		values[0].text = joinFields(old.values).text + values[0].text
		r.spend(len(values[0].text))
	}
	r.set(s, name, export, values...)
}

// declare reads export, local, readonly and the like, and returns what they print.
func (r *reader) declare(clause *syntax.DeclClause, s *scope, f frame) string {
	export := clause.Variant.Value == "export"
	if printed, ok := r.declarations(clause, s); ok {
		return printed
	}
	for _, assign := range clause.Args {
		if assign.Name == nil {
			flag := r.expandOne(assign.Value, s, f).text
			if strings.HasPrefix(flag, "-") && strings.Contains(flag, "x") {
				export = true
			}
			continue
		}
		name := assign.Name.Value
		if clause.Variant.Value == "local" && f.call != nil {
			f.call.shadow(name, s)
		}
		if !assign.Naked {
			r.assign(assign, export, s, f)
		} else if v, set := s.lookup(name); set && export {
			r.set(s, name, true, v.values...)
		}
	}
	return ""
}

// declarations returns what declare -p and a bare export print. A gap for the variable * stands for them all.
func (r *reader) declarations(clause *syntax.DeclClause, s *scope) (string, bool) {
	prints := len(clause.Args) == 0 && clause.Variant.Value != "local"
	var printed strings.Builder
	for _, assign := range clause.Args {
		switch {
		case assign.Name == nil && assign.Value != nil:
			prints = prints || assign.Value.Lit() == "-p"
		case prints && assign.Name != nil:
			r.collect(&printed, assign.Name.Value+"="+joinFields(r.values(assign.Name.Value, s)).text+"\n")
		}
	}
	if prints && printed.Len() == 0 {
		return r.mark("$("+clause.Variant.Value+")", Gap{Variable: "*"}), true
	}
	return printed.String(), prints
}

// A call is a function that is running.
type call struct {
	body     *syntax.Stmt
	caller   *call
	shadowed map[string]*variable
}

// shadow remembers a variable, to be put back when the function returns.
func (c *call) shadow(name string, s *scope) {
	if _, done := c.shadowed[name]; done {
		return
	}
	c.shadowed[name] = nil
	if v, set := s.lookup(name); set {
		c.shadowed[name] = &v
	}
}

// callFunction does not follow a function into itself, since all of its branches are read anyway.
func (r *reader) callFunction(body *syntax.Stmt, args []field, env map[string]variable, s *scope, f frame) string {
	for running := f.call; running != nil; running = running.caller {
		if running.body == body {
			return ""
		}
	}
	if r.isCalledEnough(body) {
		return r.unknown("$(…)")
	}
	f.call = &call{body: body, caller: f.call, shadowed: map[string]*variable{}}
	f.call.shadow("@", s)
	s.store("@", variable{values: args})
	for name, v := range env {
		f.call.shadow(name, s)
		s.store(name, v)
	}
	output := r.statement(body, s, f)
	for name, v := range f.call.shadowed {
		if delete(s.variables, name); v != nil {
			s.store(name, *v)
		}
	}
	return output
}

// builtin applies a command that changes the shell itself, and reports whether c is one.
func (r *reader) builtin(c *Command, s *scope, f frame) bool {
	switch c.Program.Text {
	case "cd", "pushd", "popd":
		r.changeDir(c, s)
	case "read":
		r.read(c, s, f)
	case "mapfile", "readarray":
		if name := c.Arguments().Operand(0); name != "" {
			r.set(s, name, false, r.items(f.stdin, "\n")...)
		}
	case "unset":
		for _, name := range c.Arguments().Operands {
			r.set(s, name.Text, false)
		}
	case "set":
		args := c.Arguments()
		s.strict = s.strict || args.Has("-u") || slices.ContainsFunc(c.Args, func(w Word) bool { return w.Text == "nounset" })
		turnsOff := strings.HasPrefix(args.Operand(0), "+")
		if args.Has("-e") || turnsOff {
			s.stopsOnError = args.Has("-e")
		}
		if len(args.Operands) > 0 && !turnsOff {
			s.store("@", variable{values: r.fields(args.Operands)})
		}
	case "shift":
		count, _ := strconv.Atoi(c.Arguments().Operand(0))
		if v, set := s.lookup("@"); set {
			s.store("@", variable{values: v.values[min(max(count, 1), len(v.values)):]})
		}
	case "trap":
		if args := c.Arguments(); len(args.Operands) > 1 && args.Operand(0) != "-" {
			r.traps = append(r.traps, trap{r.marked(args.Operands[0]), s, frame{place: f.place, launcher: c}})
		}
	default:
		return false
	}
	return true
}

func (r *reader) changeDir(c *Command, s *scope) {
	args := c.Arguments()
	target := field{text: s.text("HOME")}
	switch last := len(s.pushedDirs) - 1; {
	case c.Program.Text == "popd" && last < 0:
		return
	case c.Program.Text == "popd":
		target, s.pushedDirs = s.pushedDirs[last], slices.Clip(s.pushedDirs[:last])
	case args.Operand(0) == "-" && s.previousDir.text == "":
		target.text = r.unknown("$OLDPWD")
	case args.Operand(0) == "-":
		target = s.previousDir
	case len(args.Operands) > 0:
		target = r.fields(args.Operands[:1])[0]
	}
	if c.Program.Text == "pushd" && r.spend(wordCost*len(s.pushedDirs)) {
		s.pushedDirs = append(s.pushedDirs, s.dir)
	}
	s.previousDir, s.dir = s.dir, r.resolve(s.dir, target, c.Place)
	s.movedBy, s.otherDir = c, field{}
}

func (r *reader) read(c *Command, s *scope, f frame) {
	names := c.Arguments().Operands
	separator, _ := c.Getenv("IFS")
	gaps := c.Stdin.Gaps
	splitsSettings := separator.Text == "=" && len(names) > 1 && len(gaps) > 0
	line, _, _ := strings.Cut(f.stdin, "\n")
	r.spend(len(line))
	for i, name := range names {
		value := strings.TrimSpace(line)
		if i < len(names)-1 {
			value, line, _ = strings.Cut(value, " ")
		}
		if value == "" {
			value = r.unknown("$" + name.Text)
		}
		if splitsSettings { // the first field is a name, and shows no value
			value = r.mark("$"+name.Text, Gap{From: gaps[0].From, Altered: true, Cut: i > 0})
		}
		r.set(s, name.Text, false, field{text: value})
	}
}

// items splits input at any of the separators. Past maxItems, one gap stands for the rest.
func (r *reader) items(input, separators string) []field {
	var items []field
	r.spend(len(input))
	for item := range strings.FieldsFuncSeq(input, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		if len(items) == maxItems {
			return append(items, field{text: r.unknown("…")})
		}
		items = append(items, field{text: item})
	}
	return items
}
