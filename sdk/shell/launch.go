package shell

import (
	"slices"
	"strings"
)

// A launching is the reader on its way into a [Launch]. Its dir, env and frame are what the
// launched command gets.
type launching struct {
	*reader
	by    *Command
	scope *scope
	frame frame
	dir   Word
	env   []Assignment
}

// follow reads what a command launches. It returns what that prints, and whether there is any.
func (r *reader) follow(c *Command, s *scope, f frame) (string, bool) {
	defer r.leave()
	if !r.enter() {
		return "", false
	}
	f.launcher = c
	var output strings.Builder
	followed := false
	for _, launch := range r.launches(c, s) {
		l := launching{reader: r, by: c, scope: s, frame: f, dir: c.Dir, env: slices.Clip(c.Env)}
		l.prepare(launch)
		for launch := range l.repeated(launch) {
			printed, ok := l.start(launch)
			r.collect(&output, printed)
			followed = followed || ok
		}
	}
	return output.String(), followed
}

func (l *launching) prepare(launch Launch) {
	if launch.Place != Local { // this machine's variables and working directory stay behind
		l.frame.place, l.env, l.dir = launch.Place, nil, unknownWord("$PWD")
		l.scope = l.firstScope(Start{Home: "~", Place: launch.Place})
	}
	if launch.logsIn {
		l.dir = Word{Text: "~"}
	}
	for _, dir := range launch.Dirs {
		l.dir = l.word(l.resolve(field{text: l.marked(l.dir)}, field{text: l.marked(dir)}, l.frame.place))
	}
	l.env = append(l.env, launch.Env...)
}

// start returns what a launch prints, and false for a script whose text is not known.
func (l *launching) start(launch Launch) (string, bool) {
	c := &Command{Dir: l.dir, Env: l.env, Place: l.frame.place, Launcher: l.by, Line: l.by.Line}
	if launch.Code == nil && launch.Script.Text == "" {
		c.Program, c.Args, c.Stdin = launch.Program, launch.Args, l.word(field{text: l.frame.stdin})
		c.standsIn, c.LooseGlobs = launch.standsIn, launch.standsIn
		if launch.sameShell {
			return l.run(c, l.scope, l.frame), true
		}
		return l.run(c, l.scope.subshell(), l.frame), true
	}
	code, isKnown := l.codeOf(launch)
	if !isKnown {
		return "", false
	}
	f := l.frame
	if code == f.stdin {
		f.stdin = "" // the shell has used it up
	}
	if launch.sameShell {
		return l.script(code, l.scope, f), true
	}
	s := l.process(c, l.scope)
	if len(launch.Args) > 0 {
		s.store("0", variable{values: l.fields(launch.Args[:1])})
		s.store("@", variable{values: l.fields(launch.Args[1:])})
	}
	s.strict, f.call = s.strict || launch.strict, nil
	return languages[launch.Dialect].read(l.reader, code, s, f), true
}

// codeOf returns a shell's code as marked text. A script's is known where that is a pipe, or the line has written it.
func (l *launching) codeOf(launch Launch) (string, bool) {
	switch launch.Script.Text {
	case "":
		return l.joined(launch.Code), true
	case "-", "/dev/stdin", "/dev/fd/0":
		return l.frame.stdin, l.frame.stdin != ""
	case processLabel:
		return l.pipedText(launch.Script)
	}
	return l.writtenScript(l.by, launch.Script)
}
