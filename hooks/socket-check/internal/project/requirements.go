package project

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// requirementOptions are those that a line of a requirements file may hold.
var requirementOptions = shell.Program{
	Style: shell.Shortened,
	Valued: []string{"-r", "--requirement", "-c", "--constraint", "-e", "--editable", "-i", "--index-url",
		"--extra-index-url", "-f", "--find-links", "--trusted-host", "--no-binary", "--only-binary", "--all-releases"},
	Switches: []string{"--pre", "--no-index"},
}

func readRequirements(m *Manifest, text string) error {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		switch line = files.WithoutComment(line); {
		case strings.HasPrefix(line, "-"):
			m.addOptions(line)
		case line != "":
			requirement, _, _ := strings.Cut(line, " --") // --hash and the like
			m.addUnlocked(pkg.ParsePython(requirement))
		}
	}
	return nil
}

func (m *Manifest) addOptions(line string) {
	var words []shell.Word
	for word := range strings.FieldsSeq(line) {
		words = append(words, shell.Word{Text: word})
	}
	for _, flag := range requirementOptions.Split(words).Flags {
		flag.Value.Text = files.Unquoted(flag.Value.Text)
		switch value := flag.Value.Text; flag.Name {
		case "-r", "--requirement":
			if pkg.IsAddress(value) {
				m.addUnlocked(pkg.ParsePython(value))
			} else {
				m.includes = append(m.includes, value)
			}
		case "-c", "--constraint":
			m.constraints = append(m.constraints, value)
		case "-e", "--editable":
			m.addUnlocked(pkg.ParseEditable(value))
		default:
			m.Flags = append(m.Flags, flag)
		}
	}
}

var setupKeys = []string{"install_requires", "setup_requires", "extras_require"}

func readSetupCfg(m *Manifest, text string) error {
	for _, setting := range files.INI(text) {
		isList := setting.Section == "options" && slices.Contains(setupKeys, setting.Key)
		file, isFile := strings.CutPrefix(setting.Value, "file:")
		switch {
		case setting.Section == "metadata" && setting.Key == "name":
			m.Name = setting.Value
		case !isList && setting.Section != "options.extras_require":
		case isFile:
			m.includes = append(m.includes, strings.TrimSpace(file))
		default:
			m.addUnlocked(pkg.ParsePython(setting.Value))
		}
	}
	return nil
}

// readSetupPy reads the lists that are given to setup() directly or through a variable, and the
// requirements files that the script names.
func readSetupPy(m *Manifest, text string) error {
	var code strings.Builder
	for line := range strings.Lines(text) {
		line = files.WithoutComment(line)
		code.WriteString("\n" + strings.ReplaceAll(strings.Replace(line, " = ", "=", 1), "\n", ""))
		for _, quoted := range files.Quoted(line) {
			if strings.Contains(quoted, "requirements") && strings.HasSuffix(quoted, ".txt") {
				m.includes = append(m.includes, quoted)
			}
		}
	}
	for _, key := range setupKeys {
		for _, value := range strings.Split(code.String(), key+"=")[1:] {
			if variable, _ := pkg.CutName(value); variable != "" {
				_, value, _ = strings.Cut(code.String(), "\n"+variable+"=")
			}
			for _, requirement := range listedStrings(value) {
				m.addUnlocked(pkg.ParsePython(requirement))
			}
		}
	}
	return nil
}

// listedStrings returns the strings in the list or dictionary that Python code starts with, without
// the dictionary's keys.
func listedStrings(code string) (found []string) {
	for depth := 0; code != ""; {
		first := code[:1]
		code = code[1:]
		switch first {
		case "[", "{", "(":
			depth++
		case "]", "}", ")":
			depth--
		case `"`, "'":
			var text string
			if text, code, _ = strings.Cut(code, first); depth > 0 && !strings.HasPrefix(code, ":") {
				found = append(found, text)
			}
		}
		if depth <= 0 {
			break
		}
	}
	return found
}
