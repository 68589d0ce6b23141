package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
)

type cmdLanguage struct{}

// A cmdSession is one cmd.exe.
type cmdSession struct {
	translator
	// loops are the variables of the for statements at hand, innermost last.
	loops []cmdLoop
}

type cmdLoop struct {
	letter byte
	value  field
}

func (cmdLanguage) read(r *reader, code string, s *scope, f frame) string {
	session := &cmdSession{translator: translator{reader: r, scope: s, frame: f}}
	return session.code(withoutOuterQuotes(code))
}

// withoutOuterQuotes does what cmd /c does to a line that starts with a quote, unless that quotes a program.
func withoutOuterQuotes(line string) string {
	inner, isQuoted := strings.CutPrefix(line, `"`)
	last := strings.LastIndexByte(inner, '"')
	if !isQuoted || last < 0 {
		return line
	}
	if first, _, _ := strings.Cut(inner, `"`); len(first) == last && paths.HasDrive(first) && hasProgramEnding(first) {
		return line
	}
	return inner[:last] + inner[last+1:]
}

func (s *cmdSession) code(code string) string {
	if !s.spend(len(code)) {
		return ""
	}
	parser := cmdParser{s.reader, cmdTokens(code, maxPieces)}
	if len(parser.tokens) > maxPieces {
		s.tooManyPieces()
	}
	return s.statements(parser.statements())
}

func (s *cmdSession) statements(statements []cmdStatement) string {
	defer s.leave()
	if !s.enter() {
		return ""
	}
	var output strings.Builder
	known, stdin, latest := s.known, s.frame.stdin, ""
	s.last = unknownOutcome(known)
	for _, statement := range statements {
		left := s.last
		s.frame.stdin = stdin
		if statement.after == "|" {
			s.frame.stdin, latest = latest, ""
		}
		s.collect(&output, latest)
		switch statement.after {
		case "&&":
			s.known = left.succeeded
		case "||":
			s.known = left.failed
		default:
			s.known = known
		}
		latest = s.statement(statement)
	}
	s.known, s.frame.stdin = known, stdin
	return output.String() + latest
}

func (s *cmdSession) statement(statement cmdStatement) string {
	if statement.after == "||" {
		defer s.inBranch()()
	}
	s.line = statement.line
	var output string
	var typed *Command
	switch {
	case !s.spend(wordCost):
	case statement.keyword == "if":
		output = s.ifStatement(statement)
	case statement.keyword == "for":
		output = s.forStatement(statement)
	case statement.body != nil:
		output = s.statements(statement.body)
	case len(statement.words) > 0:
		output, typed = s.simple(statement.words)
	}
	for _, written := range statement.redirects {
		typed = s.redirected(typed)
		mode, file := Overwrite, field{text: s.path(s.argument(written.file).text)}
		if strings.HasSuffix(written.operator, ">>") {
			mode = Append
		}
		switch written.operator[0] {
		case '<':
			typed.Redirects = append(typed.Redirects, Redirect{Mode: Read, File: s.word(file)})
		case '2':
			s.redirect(typed, mode, file, s.unknown("…"))
		default:
			s.redirect(typed, mode, file, output)
			output = ""
		}
	}
	return output
}

func (s *cmdSession) simple(words []string) (string, *Command) {
	name := s.argument(strings.TrimLeft(words[0], "@")).text
	var args []field
	for _, word := range words[1:] {
		args = append(args, s.argument(word))
	}
	// A builtin's name also ends at a sign, as in rd/s/q and cd.. and echo.
	if end := strings.IndexAny(name, `/\.`); end > 0 && cmdBuiltinNamed(name[:end]) != nil && !hasProgramEnding(name) {
		name, args = name[:end], append(flags(name[end:]), args...)
	}
	switch lower := strings.ToLower(name); {
	case lower == "":
		return "", nil
	case len(name) == 2 && name[1] == ':':
		name, args = "cd", flags(name)
	case lower == "goto", lower == "exit":
		s.inBranch() // labels are not followed, so any later line may be skipped
	case lower == "call" && len(words) > 1:
		return s.launched(words[1:]), nil
	case lower == "start":
		return s.launched(startedCommand(words[1:])), nil
	}
	if builtin := cmdBuiltinNamed(name); builtin != nil {
		typed := s.command(builtin.names[0], args, s.frame.stdin)
		return builtin.run(&s.translator, typed), typed
	}
	for i := range args {
		args[i].text = s.programArgument(args[i].text)
	}
	c := s.command(programName(name), args, s.frame.stdin)
	return s.start(c), c
}

func (s *cmdSession) launched(words []string) string {
	return s.statements([]cmdStatement{{words: words, line: s.line}})
}

// startedCommand drops the window's title and the switches of start.
func startedCommand(words []string) []string {
	hasTitle := false
	for ; len(words) > 0; words = words[1:] {
		switch {
		case strings.EqualFold(words[0], "/d") && len(words) > 1:
			words = words[1:]
		case strings.HasPrefix(words[0], `"`) && !hasTitle:
			hasTitle = true
		case !strings.HasPrefix(words[0], "/"):
			return words
		}
	}
	return nil
}

// argument fills in a word's variables and drops its quotes.
func (s *cmdSession) argument(word string) field {
	for _, loop := range slices.Backward(s.loops) {
		for _, form := range [...]string{"%%~f", "%%~", "%%", "%~f", "%~", "%"} {
			variable := form + string(loop.letter)
			if uses := strings.Count(word, variable); uses > 0 && s.spend(uses*len(loop.value.text)) {
				word = strings.ReplaceAll(word, variable, loop.value.text)
			}
		}
	}
	return field{text: strings.ReplaceAll(s.expandPercents(word), `"`, "")}
}

// expandPercents fills in each %NAME%. One that is not set stays as it is written, and so is never empty.
func (t *translator) expandPercents(text string) string {
	var filled strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "%")
		name, rest, isClosed := strings.Cut(rest, "%")
		if !isClosed || name == "" {
			return filled.String() + text
		}
		if strings.EqualFold(name, "cd") {
			t.collect(&filled, before+t.scope.dir.text)
		} else {
			strict := t.scope.strict
			t.scope.strict = true
			t.collect(&filled, before+t.environment(name))
			t.scope.strict = strict
		}
		text = rest
	}
}

func (s *cmdSession) ifStatement(statement cmdStatement) string {
	defer s.inBranch()()
	known, test := s.known, unknownOutcome(s.known)
	if words := statement.words; len(words) > 1 && strings.EqualFold(words[len(words)-2], "exist") {
		file := s.path(s.argument(words[len(words)-1]).text)
		test = outcomeIf(!containsFold(words, "not"), outcomeOf(s.command("test", flags("-e", file), ""), known))
	}
	s.known = test.succeeded
	output := s.statements(statement.body)
	s.known = test.failed
	output += s.statements(statement.otherwise)
	s.known, s.last = known, unknownOutcome(known)
	return output
}

func (s *cmdSession) forStatement(statement cmdStatement) string {
	defer s.inBranch()()
	isVariable := func(word string) bool { return len(strings.TrimLeft(word, "%")) == 1 && word[0] == '%' }
	i := slices.IndexFunc(statement.words, isVariable)
	if i < 0 {
		return ""
	}
	var output strings.Builder
	for _, value := range s.loopValues(statement.words[:i], statement.set) {
		s.loops = append(s.loops, cmdLoop{strings.TrimLeft(statement.words[i], "%")[0], value})
		s.collect(&output, s.statements(statement.body))
		s.loops = s.loops[:len(s.loops)-1]
	}
	return output.String()
}

// loopValues returns what for goes through, given its options and its set.
func (s *cmdSession) loopValues(options, set []string) []field {
	whole := strings.Join(set, " ")
	switch {
	case containsFold(options, "/l"):
		return flags(s.unknown("…"))
	case containsFold(options, "/f") && len(whole) > 1 && (whole[0] == '\'' || whole[0] == '`'):
		return s.items(s.code(whole[1:len(whole)-1]), "\n")
	case containsFold(options, "/f"):
		return flags(s.derived("for", s.standIn(s.frame.launcher, "", "cat", flags(s.path(s.argument(whole).text)))))
	}
	var values []field
	for _, name := range splitCommandLine(strings.NewReplacer(",", " ", ";", " ", `\`, "/").Replace(whole)) {
		text := s.path(s.argument(name.text).text)
		folder, pattern := splitPattern(text)
		found := search{root: folder, minDepth: 1, maxDepth: 1, test: cmdNameTest(pattern)}
		if strings.ContainsAny(pattern, "*?") {
			found = found.narrowed(isFolderTest(containsFold(options, "/d")))
		} else if !containsFold(options, "/r") {
			values = append(values, field{text: text})
			continue
		}
		if r := slices.IndexFunc(options, func(word string) bool { return strings.EqualFold(word, "/r") }); r >= 0 {
			found.maxDepth = anyDepth
			if r+1 < len(options) && !isCmdSwitch(options[r+1]) {
				found.root.text = path.Join(s.path(s.argument(options[r+1]).text), folder.text)
			}
		}
		values = append(values, field{text: s.listed(found)})
	}
	return values
}
