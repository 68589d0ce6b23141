package trial

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/jsondoc"
)

const fullCase = `cases:
  - name: refuses a hard reset
    event: PostToolUse
    tool: Bash
    input: {command: git reset --hard, 1: 2026-01-02}
    response: {stdout: hi}
    files: {src/a.txt: 1.50, "{home}/x": ""}
    git: yes
    env: {PORT: 80}
    options: {ask: true}
    before: [{event: SessionStart, payload: {source: resume}}]
    expect: refused
    contains: git stash
    lacks: [secret, 404]
    writes: {log: Bash}
`

func TestACaseReadsTheSameHoweverItIsSaved(t *testing.T) {
	want := []Case{{
		Name: "refuses a hard reset", Position: jsondoc.Position{Line: 2, Column: 5}, Event: "PostToolUse", Tool: "Bash",
		Input:    map[string]any{"command": "git reset --hard", "1": "2026-01-02"},
		Response: map[string]any{"stdout": "hi"},
		Files:    map[string]string{"src/a.txt": "1.50", "{home}/x": ""},
		Git:      true, Env: map[string]string{"PORT": "80"}, Options: map[string]any{"ask": true},
		Before: []Case{{Position: jsondoc.Position{Line: 11, Column: 14}, Event: "SessionStart", Payload: map[string]any{"source": "resume"}}},
		Expect: Refused, Contains: []string{"git stash"}, Lacks: []string{"secret", "404"}, Writes: map[string]string{"log": "Bash"},
	}}
	for form, text := range map[string]string{
		"plain":          fullCase,
		"BOM":            "\ufeff" + fullCase,
		"CRLF":           strings.ReplaceAll(fullCase, "\n", "\r\n"),
		"closing dashes": fullCase + "---\n",
	} {
		if got, faults := ParseCases([]byte(text)); faults != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, faults %v", form, got, faults)
		}
	}
}

func TestAFaultNamesItsPlaceAndItsCause(t *testing.T) {
	const start = "cases:\n  - name: x\n    expect: passes\n"
	bomb := []byte("a: &a [x]\n")
	for name := 'b'; name < 'j'; name++ {
		bomb = fmt.Appendf(bomb, "%c: &%[1]c [%sx]\n", name, strings.Repeat("*"+string(name-1)+", ", 9))
	}
	for _, test := range []struct{ text, want string }{
		{start + "    contain: a\n", `4:5: "contain" is not a key here; did you mean "contains"?`},
		{"case: []\n", `1:1: "case" is not a key here; did you mean "cases"?`},
		{"- name: x\n", `1:1: the file must start with "cases:"`},
		{"cases:\n  name: x\n", `2:3: cases go in a list`},
		{"cases:\n  - name: x\n", `2:5: the case needs an "expect"`},
		{"cases:\n  - expect: passes\n", `2:5: the case needs a "name"`},
		{"cases:\n  - {name: x, expect: refuse}\n", `2:23: a case cannot expect "refuse"; did you mean "refused"?`},
		{start + "    event: pretooluse\n", `4:12: there is no event "pretooluse"`},
		{start + "    tool: bash\n", `4:11: there is no tool "bash"`},
		{start + "    event: Stop\n    input: {a: b}\n", `4:12: Stop is not about a tool call`},
		{start + "    input: ls\n", `4:12: "input" must be a mapping`},
		{start + "    input: {a: .nan}\n", `4:12: "input" must be a mapping`},
		{start + "    input: {command: echo a, b}\n", `4:30: "b" has no value`},
		{start + "    contains: {project}\n", `4:16: "project" has no value`},
		{start + "    input:\n      file_path: {project}/a\n", `5:1: this is not valid YAML: text that starts with { needs quotes`},
		{start + "    name: y\n", `4:5: "name" is given twice`},
		{start + "    files: {../a: x}\n", `4:12: "../a" must lie in the project`},
		{start + "    writes: {/etc/a: x}\n", `4:13: "/etc/a" must lie in the project`},
		{start + "    before: [{before: []}]\n", `4:15: "before" is not a key here`},
		{start + "    lacks: '{repeat:ab:99999999999999999999}'\n", `4:12: {repeat:...} makes this text longer`},
		{start + "---\ncases: []\n", `4:1: the cases must be in one document`},
		{"cases:\n\t- name: x\n", `2:1: this is not valid YAML: it is indented with tabs`},
		{"cases:\n  - name:\u00a0x\n    expect: passes\n", "2:1: this is not valid YAML: it has a no-break space"},
		{"```yaml\n" + start, "1:1: this is not valid YAML: it has a Markdown fence"},
		{string(bomb), "1:1: its aliases expand past the limit"},
		{"cases: &a [*a]", "1:1: its aliases expand past the limit"},
	} {
		cases, faults := ParseCases([]byte(test.text))
		if len(cases) > 0 || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), test.want) {
			t.Errorf("%q: %d cases and faults %v, want %s", test.text, len(cases), faults, test.want)
		}
	}
}

func TestCasesCanShareKeysThroughAnAnchor(t *testing.T) {
	cases, faults := ParseCases([]byte("cases:\n  - &a {name: x, expect: passes, files: &f {a: b}}\n  - {<<: *a, name: y, writes: *f}\n"))
	if faults != nil || cases[1].Name != "y" || cases[1].Files["a"] != "b" || cases[1].Writes["a"] != "b" {
		t.Errorf("got %+v, faults %v", cases, faults)
	}
}

func TestRepeatSpellsOutText(t *testing.T) {
	for text, want := range map[string]string{
		"key_{repeat:a1:3}.{repeat:x:y:2}": "key_a1a1a1.x:yx:y",
		"{repeat:a:0}{repeat:a}":           "{repeat:a}",
	} {
		if got := expandRepeats(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func FuzzParseCases(f *testing.F) {
	f.Add([]byte(fullCase))
	f.Add([]byte("cases:\n  - &a {name: x, expect: passes}\n  - {<<: *a, before: [*a]}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		cases, faults := ParseCases(data)
		for _, c := range cases {
			if c.Name == "" || c.Expect == "" {
				t.Errorf("accepted %+v", c)
			}
		}
		for _, fault := range faults {
			if fault.Line < 1 || fault.Column < 1 {
				t.Errorf("%v has no place", fault)
			}
		}
	})
}
