package shell

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
)

// windowsShells run code of another dialect, from any dialect.
var windowsShells = Programs{
	{Names: []string{"pwsh", "powershell", "pwsh-preview"}, Style: OneDash, launcher: &launcher{read: powerShellLaunches}},
	{Names: []string{"cmd"}, Valued: []string{"--user"}, launcher: &launcher{read: cmdLaunches}}, // --user is Android's
	{
		Names: []string{"wsl"}, Style: Leading,
		Valued:   []string{"-d", "--distribution", "-u", "--user", "--cd", "--shell-type"},
		launcher: &launcher{read: wslLaunches},
	},
}

// A powerShellOption is one of pwsh and powershell, with the fewest letters that may be typed for it.
type powerShellOption struct{ name, least string }

// powerShellValued take a value that does not matter here.
var powerShellValued = []powerShellOption{
	{"configurationname", "config"}, {"configurationfile", "configurationf"}, {"custompipename", "cus"},
	{"executionpolicy", "ex"}, {"ep", "ep"}, {"inputformat", "inp"}, {"if", "if"}, {"outputformat", "o"}, {"of", "of"},
	{"psconsolefile", "psc"}, {"settingsfile", "settings"}, {"version", "v"}, {"windowstyle", "w"},
}

func powerShellLaunches(c *Command, _ Arguments) []Launch {
	l := Launch{Dialect: PowerShell}
	words := c.Args
	for ; len(words) > 0 && isPowerShellOption(words[0].Text); words = words[1:] {
		typed, value := strings.ToLower(strings.TrimLeft(words[0].Text, "-/")), words[1:min(2, len(words))]
		is := func(name, least string) bool {
			return strings.HasPrefix(name, typed) && strings.HasPrefix(typed, least)
		}
		takesValue := slices.ContainsFunc(powerShellValued, func(o powerShellOption) bool { return is(o.name, o.least) })
		switch {
		case is("help", "h"), typed == "?", is("version", "v") && len(value) == 0:
			return nil
		case len(value) == 0:
		case is("command", "c"):
			return l.withCode(words[1:])
		case is("commandwithargs", "commandw"), typed == "cwa":
			return l.withCode(value)
		case is("encodedcommand", "e"), typed == "ec":
			return l.withCode([]Word{decodeCommand(value[0])})
		case is("file", "f"):
			return l.withScript(words[1:])
		case is("workingdirectory", "wo"), typed == "wd":
			l.Dirs, words = []Word{withSlashes(value[0])}, words[1:]
		case takesValue:
			words = words[1:]
		}
	}
	if len(words) > 0 && c.Name() != "powershell" { // pwsh takes a file here, and Windows PowerShell code
		return l.withScript(words)
	}
	return l.withCode(words)
}

func (l Launch) withScript(words []Word) []Launch {
	l.Script = withSlashes(words[0])
	l.Args = append([]Word{l.Script}, words[1:]...)
	return []Launch{l}
}

func isPowerShellOption(text string) bool {
	return (len(text) > 1 && text[0] == '-') || isCmdSwitch(text)
}

// withCode returns the launch of a shell that runs the words, or else what it gets on stdin.
func (l Launch) withCode(words []Word) []Launch {
	if len(words) == 0 || words[0].Text == "-" {
		l.Script.Text = "-"
	} else {
		l.Code = words
	}
	return []Launch{l}
}

// decodeCommand reads the UTF-16 in base64 that -EncodedCommand takes. Anything else is left as it is.
func decodeCommand(encoded Word) Word {
	bytes, err := base64.StdEncoding.DecodeString(encoded.Text)
	if err != nil {
		return encoded
	}
	units := make([]uint16, len(bytes)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(bytes[2*i:])
	}
	return Word{Text: string(utf16.Decode(units))}
}

func encodeUTF16(text string) []byte {
	var bytes []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		bytes = binary.LittleEndian.AppendUint16(bytes, unit)
	}
	return bytes
}

func cmdLaunches(c *Command, _ Arguments) []Launch {
	l := Launch{Dialect: Cmd}
	for i, arg := range c.Args {
		option, attached, _ := strings.Cut(arg.Text, " ")
		if !isCmdSwitch(option) || !containsFold([]string{"c", "k"}, option[len(option)-1:]) {
			continue
		}
		code := commandLine(c.Args[i+1:])
		if attached != "" { // as in Start-Process cmd '/c dir'
			code = append([]Word{arg.from(len(option) + 1)}, code...)
		}
		return l.withCode(code)
	}
	return l.withCode(nil)
}

// wslLaunches takes the distribution for a part of this machine, since it starts in the same folder
// and has the same drives.
func wslLaunches(_ *Command, args Arguments) []Launch {
	runs := []string{"-d", "--distribution", "-u", "--user", "--cd", "--shell-type", "-e", "--exec"}
	if slices.ContainsFunc(args.Flags, func(f Flag) bool { return !slices.Contains(runs, f.Name) }) {
		return nil
	}
	l := Launch{Env: []Assignment{{"HOME", Word{Text: wslHome}}}}
	words := args.Operands
	folder, moves := args.Value("--cd")
	if args.Operand(0) == "~" {
		folder, moves, words = words[0], true, words[1:]
	}
	if inHome, ok := folder.CutPrefix("~"); ok {
		folder = Concat(Word{Text: wslHome}, inHome)
	}
	if moves {
		l.Dirs = []Word{withSlashes(folder)}
	}
	if args.Has("-e", "--exec") {
		return l.running(words)
	}
	return l.withCode(commandLine(words))
}

// wslHome stands for the home folder in a distribution, whose user is not known.
const wslHome = "/home/user"

func withSlashes(w Word) Word {
	w.Text = strings.ReplaceAll(w.Text, `\`, "/")
	if len(w.Text) == 2 && w.Text[1] == ':' {
		w.Text += "/"
	}
	return w
}
