package source

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	sdkshell "github.com/rba/rba/sdk/shell"
)

// An invocation is a program with its arguments, as the SDK sorts them into flags and operands.
type invocation struct {
	name  string
	words []word
	// command is the SDK's form of words. There, a word that is not known ends in wordMark and its index.
	command sdkshell.Command
	sdkshell.Arguments
}

const wordMark = "\ufffa"

func invocationOf(words []word) invocation {
	in := invocation{name: path.Base(words[0].firstKnown().asText()), words: words}
	if in.name == "echo" {
		return in // the commonest of all has no flags to sort
	}
	in.command.Program.Text, in.command.Args = in.name, make([]sdkshell.Word, len(words)-1)
	for i, w := range words[1:] {
		in.command.Args[i].Text = w.asText()
		if !w.isExact() || w.absent != nil {
			in.command.Args[i].Text += wordMark + strconv.Itoa(i+1)
		}
	}
	in.Arguments = describe(in.name).Split(in.command.Args)
	return in
}

// word returns the argument that a word of the SDK is, or is the end of.
func (in invocation) word(w sdkshell.Word) word {
	spelled, index, isMarked := strings.Cut(w.Text, wordMark)
	i, err := strconv.Atoi(index)
	if !isMarked || err != nil || i < 0 || i >= len(in.words) {
		i = 1 + slices.IndexFunc(in.words[1:], func(arg word) bool { return arg.text == spelled })
	}
	if in.words[i].asText() == spelled {
		return in.words[i]
	}
	return word{in.words[i].mapText(func(string) string { return spelled }), in.words[i].at}
}

func (in invocation) wordsOf(list []sdkshell.Word) []word {
	words := make([]word, len(list))
	for i, w := range list {
		words[i] = in.word(w)
	}
	return words
}

func (in invocation) operands() []word { return in.wordsOf(in.Operands) }

func (in invocation) valuesOf(flags ...string) []word { return in.wordsOf(in.Values(flags...)) }

// mark returns the program's name at its place.
func (in invocation) mark() Mark { return Mark{in.words[0].at, in.name} }

// span covers the program and its arguments.
func (in invocation) span() Span {
	at, last := in.words[0].at, in.words[len(in.words)-1].at
	if last.File == at.File && last.Arg == at.Arg {
		at.End = max(at.End, last.End)
	}
	return at
}

// start walks a program with its arguments, and returns its status.
func (sh *shell) start(words []word) *value {
	if len(words) == 0 || !sh.enter() {
		return success
	}
	defer sh.leave()
	in := invocationOf(words)
	sh.steps += len(words) * (1 + len(words)/maxChoices)
	sh.needed[in.name] = true
	sh.checkPortability(in)
	program := words[0].firstKnown().asText()
	isOnPath := in.name == program
	isInBin := strings.HasPrefix(program, "/") && strings.HasSuffix(path.Dir(program), "/bin") && !IsPersonal(program)
	isOfSystem := isOnPath || isInBin
	if c := in.checker(); c != nil && !sh.hasFile(sh.resolve(words[0].firstKnown()).asText()) {
		return sh.check(in, c)
	}
	if language := languageOfInterpreter(in.name); language != "" {
		if !isOfSystem {
			sh.script(words[0], Named, "")
		}
		return sh.interpret(language, in)
	}
	// The shell would look for a bare name on the PATH, but the author must have meant the script.
	isOwn := isOnPath && LanguageOfFile(program) != "" && sh.hasFile(sh.root()+"/"+program)
	if isOwn || !isOfSystem {
		return sh.execute(in)
	}
	return sh.utility(in)
}

// launch walks what a program such as env, timeout or uv starts. For other programs it returns nil.
func (sh *shell) launch(in invocation) *value {
	launches := in.command.Launches()
	if len(launches) != 1 || launches[0].Program.Text == "" || launches[0].Place != sdkshell.Local {
		return nil
	}
	launch, exported, limited, managed := launches[0], sh.exported, sh.limited, sh.hasOwnPrograms
	defer func() { sh.exported, sh.limited, sh.hasOwnPrograms = exported, limited, managed }()
	sh.exported = maps.Clone(exported)
	for _, variable := range launch.Env {
		sh.export(variable.Name, in.word(variable.Value).value)
	}
	sh.limited = limited || in.name == "timeout" || in.name == "gtimeout"
	sh.hasOwnPrograms = managed || !slices.Contains([]string{"env", "exec", "nohup", "timeout"}, in.name)
	return sh.start(append([]word{in.word(launch.Program)}, in.wordsOf(launch.Args)...))
}

// check walks a linter or a test suite.
func (sh *shell) check(in invocation, c *checker) *value {
	words := texts(in.words)
	fixes := slices.ContainsFunc(fixingFlags, func(flag string) bool { return slices.Contains(words, flag) })
	makesProgram := slices.Contains(words, "build") && in.Has("--release", "-o")
	sh.counts.checks++
	if fixes || makesProgram {
		return sh.runUnknown(in, ran|checked, ofChecker)
	}
	sh.runUnknown(in, checked, ofChecker|checkerOutput)
	fault := number(c.fails).with(ofChecker)
	if c.fails == 0 {
		fault.text = hole
	}
	fault.snapshot = &snapshot{at: in.span(), flow: sh.flow}
	fault.snapshot.Cause = Check
	return either(success, fault)
}
