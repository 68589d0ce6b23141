package source

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// read returns the code of a PreToolUse command in a plugin whose files are given as name, text, name, text.
func read(command string, files ...string) *Code {
	plugin := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		plugin[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	reader := Reader{FS: plugin, ReadFile: plugin.ReadFile}
	return reader.Read(Target{
		Handler: claude.Handler{Command: command}, Event: sdk.PreToolUse, Root: claude.PluginRoot,
		Locate: func(spelled string) (string, bool) {
			name, ok := strings.CutPrefix(spelled, claude.PluginRoot)
			return filepath.ToSlash(filepath.Join(".", name)), ok
		},
	})
}

const (
	runShell  = `bash "${CLAUDE_PLUGIN_ROOT}/a.sh"`
	runPython = `python3 "${CLAUDE_PLUGIN_ROOT}/a.py"`
	runNode   = `node "${CLAUDE_PLUGIN_ROOT}/a.js"`
	runGo     = `"${CLAUDE_PLUGIN_ROOT}/bin/a"`
)

func TestEveryLanguageYieldsTheSameFacts(t *testing.T) {
	for language, code := range map[string]*Code{
		"shell": read(runShell, "a.sh", `[[ $(jq -r .tool_input.command) == *sudo* ]] && { echo No. >&2; exit 2; }; exit 0`),
		"Python": read(runPython, "a.py", "from guard import check\ncheck()", "guard.py", `import json, sys
def check():
    if "sudo" in json.load(sys.stdin)["tool_input"]["command"]:
        print("No.", file=sys.stderr); sys.exit(2)`),
		"JavaScript": read(runNode, "a.js", `import { readFileSync as read } from "node:fs"
if (/sudo/.test(JSON.parse(read(0)).tool_input.command)) { console.error("No."); process.exit(2) }`),
		"Go": read(runGo, "cmd/a/main.go", `package main
import ("encoding/json"; "log"; "os"; "strings")
func main() {
	var e map[string]map[string]string
	json.NewDecoder(os.Stdin).Decode(&e)
	if strings.Contains(e["tool_input"]["command"], "sudo") { log.Print("No."); os.Exit(2) }
}`),
		"a Go hook": read(`sh "${CLAUDE_PLUGIN_ROOT}/run" a`, "hook.go", `package a
import ("strings"; "github.com/rba/rba/sdk")
func Hook(e *sdk.Event) sdk.Verdict {
	if strings.Contains(e.ToolInput.Command, "sudo") { return sdk.Refuse("No.") }
	return sdk.Pass()
}`),
	} {
		i := slices.IndexFunc(code.Exits, func(e Exit) bool { return e.Code == 2 })
		if i < 0 || !code.ReadsStdin || !code.Reads("tool_input.command") || code.Partial {
			t.Errorf("%s: got %+v", language, code)
			continue
		}
		if block := code.Exits[i]; block.Cause != Match || !block.Matched || len(block.Said) != 1 || block.Said[0].Stream != Stderr {
			t.Errorf("%s: the block is %+v", language, block)
		}
	}
}

func TestAJournalIsAWrite(t *testing.T) {
	code := read(`sh "${CLAUDE_PLUGIN_ROOT}/run" a`, "hook.go", `package a
import ("github.com/rba/rba/sdk"; "github.com/rba/rba/sdk/journal")
func Hook(e *sdk.Event) sdk.Verdict {
	file, _ := journal.Open(e, "calls.jsonl")
	file.Append(e.ToolUseID, e.ToolName)
	return sdk.Pass()
}`)
	if len(code.Writes) != 1 {
		t.Errorf("got %v", code.Writes)
	}
}

func TestCodeThatCallsItselfEnds(t *testing.T) {
	for name, code := range map[string]*Code{
		"source":   read(runShell, "a.sh", `. "$0"; . "$0"`),
		"script":   read(runShell, "a.sh", `bash "$0" "$@" "$@" x`),
		"function": read(runShell, "a.sh", `f() { x=$x$x.; f; f; }; f`),
		"import":   read(runNode, "a.js", `require("./a"); const o = {}; o.a = o; o.b = o; console.log(JSON.stringify(o))`),
	} {
		if len(code.Files) != 1 {
			t.Errorf("%s: read %v", name, code.Files)
		}
	}
}

func FuzzRead(f *testing.F) {
	names, _ := filepath.Glob("../testdata/code/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, command := range []string{text, runShell, runPython, runNode, runGo} {
			code := read(command, "a.sh", text, "a.py", text, "a.js", text, "main.go", "package main\n"+text)
			for _, exit := range code.Exits {
				if exit.Start < 0 || exit.Start > exit.End {
					t.Errorf("%s: an exit spans %+v", command, exit.Span)
				}
			}
		}
	})
}

func TestAFileThatIsSourcedOftenHasItsBashismsOnce(t *testing.T) {
	code := read(`sh "${CLAUDE_PLUGIN_ROOT}/a.sh"`,
		"a.sh", strings.Repeat(`. "$CLAUDE_PLUGIN_ROOT/b.sh"`+"\n", 50), "b.sh", "f() { [[ a ]]; [[ b ]]; }")
	if len(code.Bashisms) != 2 {
		t.Errorf("got %d", len(code.Bashisms))
	}
}

func TestABareShiftDropsOneArgument(t *testing.T) {
	code := read(runShell+" a b c d", "a.sh", `f() { return 3; }; f; shift; echo "$1"`)
	if len(code.Prints) != 1 || code.Prints[0].Text != "b" {
		t.Errorf("got %+v", code.Prints)
	}
}
