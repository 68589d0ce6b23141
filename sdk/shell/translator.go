package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
)

// A translator is a shell of Windows at work. It gives that shell's own commands as the Unix commands
// that would do the same, which are all that the rest of rba has to know.
type translator struct {
	*reader
	scope *scope
	frame frame
	line  int
}

// command returns one that has yet to be recorded.
func (t *translator) command(program string, args []field, stdin string) *Command {
	c := &Command{
		Program: t.word(field{text: program}), Args: t.words(args), Dir: t.word(t.scope.dir), Env: t.scope.exported,
		Stdin: t.word(field{text: stdin}), Place: t.frame.place, Launcher: t.frame.launcher, MovedBy: t.scope.movedBy,
		OtherDir: t.word(t.scope.otherDir), Line: t.line, LooseGlobs: true,
	}
	if c.Launcher != nil {
		c.Line = c.Launcher.Line
	}
	return c
}

// start records a command, follows it into what it launches, and returns what it prints.
func (t *translator) start(c *Command) string {
	f := t.frame
	f.stdin = t.marked(c.Stdin)
	output := t.run(c, t.scope, f)
	t.last = outcomeOf(c, t.known)
	return output
}

// standIn starts the Unix command that does what one of the shell's own does.
func (t *translator) standIn(typed *Command, stdin, program string, args ...[]field) string {
	c := t.command(program, slices.Concat(args...), stdin)
	c.Launcher, c.standsIn = typed, true
	return t.start(c)
}

// redirect has a command write marked text to a file.
func (t *translator) redirect(c *Command, mode Mode, file field, text string) {
	redirect := Redirect{Mode: mode, File: t.word(file), Text: t.word(field{text: text})}
	c.Redirects = append(c.Redirects, redirect)
	t.noteWritten(c, &redirect, text)
}

// redirected returns the command to give redirects to: the one that was typed, or else a new one for them alone.
func (t *translator) redirected(typed *Command) *Command {
	if typed == nil {
		typed = t.command("", nil, "")
		t.record(typed)
	}
	return typed
}

// derived returns a gap for text that a step makes out of other text, and that shows as much of it.
func (t *translator) derived(step, text string) string {
	return t.outputOf(t.command(step, nil, text))
}

// hidden returns a gap for something that depends on a text but does not show it, such as its length.
func (t *translator) hidden(label, text string) string {
	return t.mark(label, Gap{From: t.sourceOf(text), Altered: true})
}

// sourceOf returns the first command whose output is in a text, or nil.
func (t *translator) sourceOf(text string) *Command {
	for source := range t.word(field{text: text}).Sources() {
		return source
	}
	return nil
}

// freshName returns a gap for a name that no file has yet.
func (t *translator) freshName(label string) string {
	return t.mark(label, Gap{From: t.command("uuidgen", nil, "")})
}

// flags returns words that are taken as they are.
func flags(texts ...string) []field {
	fields := make([]field, len(texts))
	for i, text := range texts {
		fields[i].text = text
	}
	return fields
}

func flagIf(given bool, flag string) []field {
	if !given {
		return nil
	}
	return flags(flag)
}

// programName gives a program as Windows finds it, whatever its case. Cmdlets and paths keep theirs.
func programName(text string) string {
	text = strings.ReplaceAll(text, `\`, "/")
	if strings.ContainsAny(text, "/-.") {
		return text
	}
	return strings.ToLower(text)
}

// path returns a path with forward slashes, as an operand of a Unix command.
func (t *translator) path(text string) string {
	text = strings.ReplaceAll(text, `\`, "/")
	if t.system.Windows {
		text = t.system.Spell(text)
	}
	root, _ := t.system.Split(t.scope.dir.text)
	switch {
	case strings.EqualFold(text, "nul"):
		return "/dev/null"
	case strings.HasPrefix(text, "-"):
		return "./" + text
	case strings.HasPrefix(text, "//"):
		return paths.System{Windows: true}.Spell(text) // the ? of \\?\ is no wildcard
	case strings.HasPrefix(text, "/") && root != "":
		return root + text[1:]
	case len(text) < 2 || !paths.HasDrive(text[:2]+"/") || paths.HasDrive(text):
		return text
	case strings.EqualFold(text[:2]+"/", root): // C:notes is in the working directory of its drive
		return "./" + text[2:]
	}
	return text[:2] + "/" + text[2:]
}

// programArgument gives an argument that can only be a path forward slashes.
func (t *translator) programArgument(text string) string {
	isRelative := strings.HasPrefix(text, `.\`) || strings.HasPrefix(text, `..\`)
	if isRelative || paths.HasDrive(text) || strings.HasPrefix(text, t.scope.inherited["HOME"]+`\`) {
		return strings.ReplaceAll(text, `\`, "/")
	}
	return text
}

// windowsFolders are the variables that name a folder on every Windows, with their usual values. They
// are taken so on other systems too, since whoever names them is writing for Windows.
var windowsFolders = [...]struct{ name, base, below string }{
	{"TEMP", "TMPDIR", ""}, {"TMP", "TMPDIR", ""}, {"USERPROFILE", "HOME", ""},
	{"APPDATA", "HOME", "/AppData/Roaming"}, {"LOCALAPPDATA", "HOME", "/AppData/Local"},
	{"SYSTEMROOT", "", "C:/Windows"}, {"WINDIR", "", "C:/Windows"}, {"SYSTEMDRIVE", "", "C:"},
	{"PROGRAMFILES", "", "C:/Program Files"}, {"PROGRAMFILES(X86)", "", "C:/Program Files (x86)"},
	{"PROGRAMDATA", "", "C:/ProgramData"}, {"PUBLIC", "", "C:/Users/Public"},
	{"COMSPEC", "", "C:/Windows/System32/cmd.exe"},
}

// environment returns a variable of the environment, whose name has no case.
func (t *translator) environment(name string) string {
	name = strings.ToUpper(name)
	if _, set := t.scope.lookup(name); set {
		return t.scope.text(name)
	}
	for _, folder := range windowsFolders {
		if folder.name != name {
			continue
		}
		if value := t.getenv(name); value != "" && t.frame.place == Local {
			return strings.ReplaceAll(value, `\`, "/")
		}
		return t.scope.inherited[folder.base] + folder.below
	}
	if user := t.scope.inherited["USER"]; name == "USERNAME" && user != "" {
		return user
	}
	return joinFields(t.values(name, t.scope)).text
}

func (t *translator) setEnvironment(name, value string) {
	t.set(t.scope, strings.ToUpper(name), true, field{text: value})
}

// noteUnparsed keeps text that could not be read. The function gives the Unix command for a name in it.
func (t *translator) noteUnparsed(code string, unixName func(string) string) {
	text := strings.TrimSpace(t.word(field{text: code}).Text)
	var names []string
	for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune(wordEnds, char) }) {
		if name := unixName(word); name != "" && name != word && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names != nil {
		text += "\n# like " + strings.Join(names, " ")
	}
	t.found.Unparsed = append(t.found.Unparsed, text)
}

const wordEnds = " \t\r\n;|&(){}'\",="

// commandLine joins arguments as Windows hands them to a program, which gets one text.
func commandLine(args []Word) []Word {
	quoted := make([]Word, len(args))
	for i, arg := range args {
		if quoted[i] = arg; arg.Text == "" || strings.ContainsAny(arg.Text, " \t") {
			quoted[i] = Concat(Word{Text: `"`}, arg, Word{Text: `"`})
		}
	}
	return quoted
}

// splitCommandLine takes such a text apart as most programs do.
func splitCommandLine(line string) []field {
	var args []field
	var arg strings.Builder
	started, quoted := false, false
	for ; line != ""; line = line[1:] {
		switch {
		case strings.HasPrefix(line, `\"`), quoted && strings.HasPrefix(line, `""`):
			line = line[1:]
			arg.WriteByte('"')
		case line[0] == '"':
			quoted = !quoted
		case quoted || (line[0] != ' ' && line[0] != '\t'):
			arg.WriteByte(line[0])
		default:
			if started {
				args = append(args, field{text: arg.String()})
			}
			arg.Reset()
			started = false
			continue
		}
		started = true
	}
	if started {
		args = append(args, field{text: arg.String()})
	}
	return args
}
