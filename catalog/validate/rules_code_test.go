package validate

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A codeCase is a section of a file in testdata/code. Its header is
//
//	RULE LANGUAGE EVENT[:MATCHER] [more fields of the handler]
//
// where RULE is the one rule that must warn or fail, or "ok" for none. RULE:SEVERITY asks for one finding
// of just that severity, which may be info. The language "command" is a handler's own
// command line. Sections named "+ FILE" are further files of the case before them.
type codeCase struct {
	name, rule, severity, language, event, matcher, fields, code string
	files                                                        []ExampleFile
}

func loadCodeCases(t testing.TB) (cases []codeCase) {
	t.Helper()
	names, _ := filepath.Glob("testdata/code/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, section := range archive.Files {
			if strings.HasPrefix(section.Name, "# ") {
				continue // a heading
			}
			if file, ok := strings.CutPrefix(section.Name, "+ "); ok {
				last := &cases[len(cases)-1]
				last.files = append(last.files, ExampleFile{Path: file, Text: string(section.Data), Executable: strings.HasPrefix(string(section.Data), "#!")})
				continue
			}
			header := append(strings.SplitN(section.Name, " ", 4), "")
			c := codeCase{rule: header[0], language: header[1], fields: header[3], code: string(section.Data)}
			c.rule, c.severity, _ = strings.Cut(c.rule, ":")
			c.event, c.matcher, _ = strings.Cut(header[2], ":")
			c.name = fmt.Sprintf("%s/%d-%s-%s", strings.TrimSuffix(filepath.Base(name), ".txtar"), i+1, c.rule, c.language)
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

// plugins returns the case as a script and, where the language allows, inline.
func (c codeCase) plugins() map[string]Example {
	plugin := func(command string, files ...ExampleFile) Example {
		quoted, _ := json.Marshal(command)
		handler := strings.TrimSuffix(`{"type": "command", "command": `+string(quoted)+", "+c.fields, ", ") + "}"
		return pluginWith(c.event, c.matcher, handler, append(files, c.files...)...)
	}
	switch c.language {
	case "command":
		return map[string]Example{"inline": plugin(strings.TrimSpace(c.code))}
	case "go":
		source := ExampleFile{Path: "main.go", Text: "package main\n\nimport (\"bufio\"; \"encoding/json\"; \"fmt\"; \"io\"; \"log\"; \"net/http\"; \"os\"; \"os/exec\"; \"path/filepath\"; \"regexp\"; \"strings\")\n\n" + c.code}
		return map[string]Example{"script": plugin(`"${CLAUDE_PLUGIN_ROOT}/bin/hook"`, source, ExampleFile{Path: "bin/hook", Text: "\x7fELF\x00", Executable: true})}
	}
	interpreter := map[string][2]string{"sh": {"bash", "-c"}, "py": {"python3", "-c"}, "js": {"node", "-e"}, "ts": {"bun", "-e"}}[c.language]
	script := ExampleFile{Path: "hook." + c.language, Text: c.code}
	plugins := map[string]Example{"script": plugin(interpreter[0]+` "${CLAUDE_PLUGIN_ROOT}/`+script.Path+`"`, script)}
	if len(c.files) == 0 {
		plugins["inline"] = plugin(interpreter[0] + " " + interpreter[1] + " '" + strings.ReplaceAll(c.code, "'", `'\''`) + "'")
	}
	return plugins
}

func TestMistakesInCodeAreFoundAndNearMissesAreNot(t *testing.T) {
	for _, c := range loadCodeCases(t) {
		for form, plugin := range c.plugins() {
			t.Run(c.name+"/"+form, func(t *testing.T) {
				isAside := func(f Finding) bool { return f.Severity == Info && (f.Rule != c.rule || c.severity == "") }
				findings := slices.DeleteFunc(findingsIn(t, plugin), isAside)
				isWrong := func(f Finding) bool { return f.Rule != c.rule }
				if c.severity != "" {
					isWrong = func(f Finding) bool {
						return f.Rule != c.rule || f.Severity != Severity(c.severity) || len(findings) > 1
					}
				}
				if slices.ContainsFunc(findings, isWrong) || (len(findings) == 0 && c.rule != "ok") {
					t.Errorf("want %s %s, got %v", c.rule, c.severity, findings)
				}
			})
		}
	}
}
