package validate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	evalsInput   = "eval \"$(jq -r .tool_input.command)\"\n"
	slowHandler  = `{"type": "command", "command": "make lint", "timeout": 5000}`
	otherHandler = `{"type": "command", "command": "make test", "timeout": 5000}`
)

// legacyPlugin has a finding in JSON, one in a script, and one whose message names a line.
func legacyPlugin(script string, handlers ...string) Example {
	handlers = append(handlers, `{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hook.sh\""}`,
		`{"type": "command", "command": "make", "timeout": 1, "timeout": 2}`)
	return pluginWith("PreToolUse", "Bash", strings.Join(handlers, ",\n"), ExampleFile{Path: "hook.sh", Text: script})
}

func writeBaseline(t *testing.T, name string, paths ...string) string {
	t.Helper()
	if _, err := WriteBaseline(name, mustCheck(t, paths...)); err != nil {
		t.Fatal(err)
	}
	return readText(t, name)
}

func compareWith(t *testing.T, name string, paths ...string) Comparison {
	t.Helper()
	baseline, err := ReadBaseline(name)
	if err != nil {
		t.Fatal(err)
	}
	return baseline.Compare(mustCheck(t, paths...))
}

func TestOnlyNewFindingsGetPastABaseline(t *testing.T) {
	original, name := legacyPlugin(evalsInput, slowHandler), filepath.Join(t.TempDir(), "baseline.json")
	written := writeBaseline(t, name, onDisk(t, original))
	changed := func(from, to string) Example {
		files := slices.Clone(original)
		for i := range files {
			files[i].Text = strings.ReplaceAll(files[i].Text, from, to)
		}
		return files
	}
	for what, files := range map[string]Example{
		"another folder": original,
		"moved lines":    legacyPlugin("# Why.\n\n    "+evalsInput, "\n\n"+strings.Replace(lintHandler, "lint", "new", 1), slowHandler),
		"a new layout":   changed(`, "`, ",\n\t\""),
	} {
		dir := onDisk(t, files)
		if c := compareWith(t, name, dir); len(c.New) > 0 || c.Mended > 0 || len(c.Accepted) < 3 {
			t.Errorf("%s: got %+v", what, c)
		}
		if again := writeBaseline(t, filepath.Join(dir, "baseline.json"), dir); again != written {
			t.Errorf("%s: the baseline became\n%s\nfrom\n%s", what, again, written)
		}
	}
	for what, test := range map[string]struct {
		files  Example
		want   string
		mended int
	}{
		"CRLF":                    {changed("\n", "\r\n"), "error crlf-script", 0},
		"a second equal finding":  {legacyPlugin(evalsInput, slowHandler, otherHandler), "warning timeout-in-milliseconds", 0},
		"a mended finding":        {legacyPlugin(evalsInput), "", 1},
		"the same fault, changed": {changed("5000", "5010"), "warning timeout-in-milliseconds", 1},
		"another line's fault":    {changed(".command)", ".description)"), "error command-injection", 1},
	} {
		if c := compareWith(t, name, onDisk(t, test.files)); verdict(c.New) != test.want || c.Mended != test.mended {
			t.Errorf("%s: got %v and %d mended", what, c.New, c.Mended)
		}
	}
}

func TestEachPlaceOfAMergedFindingIsAcceptedOnItsOwn(t *testing.T) {
	slower, slowest := strings.Replace(otherHandler, "5000", "7000", 1), strings.Replace(slowHandler, `lint", "timeout": 5`, `all", "timeout": 9`, 1)
	name := filepath.Join(t.TempDir(), "baseline.json")
	writeBaseline(t, name, onDisk(t, legacyPlugin("true\n", slowHandler, slower)))
	if c := compareWith(t, name, onDisk(t, legacyPlugin("true\n", slower))); len(c.New) > 0 || c.Mended != 1 {
		t.Errorf("with the first mended, got %+v", c)
	}
	c := compareWith(t, name, onDisk(t, legacyPlugin("true\n", slowHandler, slowest, slower)))
	if len(c.New) != 1 || !strings.Contains(c.New[0].Code, "9000") {
		t.Errorf("with one more between them, got %v", c.New)
	}
}

func TestAFindingThatBecomesGraverIsNew(t *testing.T) {
	dir, name := onDisk(t, legacyPlugin("true\n", slowHandler)), filepath.Join(t.TempDir(), "baseline.json")
	written := writeBaseline(t, name, dir)
	for severity, want := range map[string]string{"error": "", "info": "warning timeout-in-milliseconds"} {
		writeFile(t, name, strings.ReplaceAll(written, `"warning"`, `"`+severity+`"`))
		if got := verdict(compareWith(t, name, dir).New); got != want {
			t.Errorf("accepted as %s: got %q", severity, got)
		}
	}
}

func TestCheckingAPartOfARepositoryKeepsTheRestOfItsBaseline(t *testing.T) {
	legacy := legacyPlugin(evalsInput, slowHandler)
	dir := onDisk(t, slices.Concat(under("a", legacy), under("b", legacy), oneFile(".git/HEAD", "")))
	name, a := filepath.Join(dir, ".github", "baseline.json"), filepath.Join(dir, "a")
	written := writeBaseline(t, name, dir)
	for _, part := range []string{a, filepath.Join(a, "hooks", "hooks.json"), filepath.Join(a, "hook.sh")} {
		if c := compareWith(t, name, part); len(c.New) > 0 || c.Mended > 0 {
			t.Errorf("%s: got %+v", part, c)
		}
		if again := writeBaseline(t, name, part); again != written {
			t.Errorf("%s: the baseline became\n%s", part, again)
		}
	}
	if err := os.RemoveAll(filepath.Join(dir, "b")); err != nil {
		t.Fatal(err)
	}
	if again := writeBaseline(t, name, a); strings.Contains(again, `"b/`) || !strings.Contains(again, `"a/hook.sh"`) {
		t.Errorf("got %s", again)
	}
}

func TestABadBaselineIsNamedAndOnlyADamagedOneIsWrittenOver(t *testing.T) {
	dir, name := onDisk(t, legacyPlugin(evalsInput)), filepath.Join(t.TempDir(), "baseline.json")
	sound := writeBaseline(t, name, dir)
	for _, test := range []struct {
		text, cause string
		kept        bool
	}{
		{text: "\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n")},
		{text: "", cause: "empty"},
		{text: sound[:len(sound)/2], cause: "ends before"},
		{text: strings.Replace(sound, "\n    {", "\n<<<<<<< HEAD\n    {", 1), cause: "merge markers"},
		{text: strings.Replace(sound, `"count": 1`, `"count": "1"`, 1), cause: `"count" has the wrong type`},
		{text: strings.Replace(sound, `"count": 1`, `"count": 0`, 1), cause: "a count above 0"},
		{text: strings.Replace(sound, `"error"`, `"Error"`, 1), cause: "info, warning or error"},
		{text: `{"format": "rba-baseline"}`, cause: `needs "version": 1`},
		{text: `{"format": "rba-baseline", "version": 2, "findings": {}}`, cause: "upgrade rba", kept: true},
		{text: `{"name": "my-package"}`, cause: "not a baseline", kept: true},
		{text: "\xff\xfe{\x00}\x00", cause: "UTF-16", kept: true},
	} {
		writeFile(t, name, test.text)
		_, err := ReadBaseline(name)
		if (err == nil) != (test.cause == "") || (err != nil && !strings.Contains(err.Error(), test.cause)) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.cause)
		}
		_, err = WriteBaseline(name, mustCheck(t, dir))
		if kept := readText(t, name) == test.text; kept != test.kept || kept != (err != nil) {
			t.Errorf("%q: kept %t, with %v", test.text, kept, err)
		}
	}
}

func TestABaselineHoldsNoSecret(t *testing.T) {
	token := "ghp_" + "aZ3kQ9xW7mB2" + "nV5cL8dF1gH4" + "jR6tY0pS2uE9"
	dir := onDisk(t, legacyPlugin("TOKEN="+token+"\n"))
	if written := writeBaseline(t, filepath.Join(dir, "b.json"), dir); !strings.Contains(written, "hardcoded-secret") ||
		strings.Contains(written, token[4:16]) {
		t.Errorf("got %s", written)
	}
}

func FuzzAnyBaselineGetsAnAnswer(f *testing.F) {
	f.Add(`{"format": "rba-baseline", "version": 1, "findings": [{"file": "a", "count": 1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := parseBaseline([]byte(text)); (b == nil) == (err == nil) {
			t.Errorf("got %v and %v", b, err)
		}
	})
}
