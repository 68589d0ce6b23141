package conformance

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
)

// inUTF16 encodes a text, which starts with a byte order mark if the file is to have one.
func inUTF16(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
	return string(data)
}

// compareDropping holds the model, which rba try uses, and rba validate to the client's verdict on a settings file.
func compareDropping(t *testing.T, text string, clientDrops bool) {
	t.Helper()
	if _, err := claude.LoadSettings([]byte(text)); clientDrops != (err != nil) {
		t.Errorf("%s\nthe client drops it: %t; the model: %v", text, clientDrops, err)
	}
	dropped := validate.Settings(filepath.Join("/no project", ".claude", "settings.json"), []byte(text)).Dropped()
	if clientDrops != (len(dropped) > 0) {
		t.Errorf("%s\nthe client drops it: %t; rba validate: %v", text, clientDrops, dropped)
	}
}

// compareWithLoader returns which files the Agent SDK drops. It has the client's loader, and can judge
// far more files than sessions could. Each must have an "x-witness".
func compareWithLoader(t *testing.T, texts []string) (dropped []bool) {
	agentSDK, dir := claudetest.NewAgentSDK(t), t.TempDir()
	projects := make([]string, len(texts))
	for i, text := range texts {
		projects[i] = filepath.Join(dir, fmt.Sprint(i))
		claudetest.WriteFiles(t, projects[i], map[string]string{".claude/settings.json": text})
	}
	agentSDK.Eval(`const dropped = [];
		for (const cwd of input) {
			dropped.push(!(await sdk.resolveSettings({cwd, settingSources: ["project"]})).effective["x-witness"]);
		}
		return dropped`, projects, &dropped)
	for i, text := range texts {
		compareDropping(t, text, dropped[i])
	}
	return dropped
}

func TestTheSameKindsOfValueVoidEachSetting(t *testing.T) {
	t.Parallel()
	var texts []string
	for setting, declared := range declaredFields(claudetest.NewAgentSDK(t).Types(), "interface Settings") {
		values := []string{`true`, `"x"`, `5`, `[]`, `{}`, `null`}
		for _, word := range quotedWords(declared) {
			values = append(values, strconv.Quote(word))
		}
		for _, value := range values {
			texts = append(texts, fmt.Sprintf(`{"x-witness": true, %q: %s}`, setting, value))
		}
	}
	if len(texts) == 0 {
		t.Fatal("the Agent SDK no longer declares Settings")
	}
	compareWithLoader(t, texts)
}

func TestTheSameGeneratedSettingsAreDropped(t *testing.T) {
	t.Parallel()
	generator := settingsGenerator{rand.New(rand.NewPCG(1, 1))}
	texts := make([]string, 1500)
	for i := range texts {
		texts[i] = generator.file()
	}
	dropped := compareWithLoader(t, texts)
	loaded := len(slices.DeleteFunc(dropped, func(is bool) bool { return is }))
	if share := float64(loaded) / float64(len(texts)); share < 0.25 || share > 0.75 {
		t.Errorf("%d of %d files load, so one of the two verdicts is hardly tried", loaded, len(texts))
	}
}

// A settingsGenerator writes settings whose parts are mostly sound, and now and then malformed or misplaced.
type settingsGenerator struct{ *rand.Rand }

func (g settingsGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g settingsGenerator) file() string {
	text := `{"x-witness": true, "hooks": ` + g.mostly(g.events, 0)
	if g.IntN(3) == 0 {
		text += fmt.Sprintf(`, %q: %s`, g.pick("parked", "x-note", "PreToolUse", "PreTooluse", "Stop"), g.anything(0))
	}
	return text + "}"
}

// mostly returns what is expected at a place, or sometimes anything else.
func (g settingsGenerator) mostly(expected func(depth int) string, depth int) string {
	if g.IntN(8) == 0 {
		return g.anything(depth + 1)
	}
	return expected(depth + 1)
}

func (g settingsGenerator) anything(depth int) string {
	if depth > 8 || g.IntN(4) == 0 {
		return g.pick(`null`, `5`, `"x"`, `true`, `[]`, `{}`, `["x"]`)
	}
	list := func(depth int) string { return "[" + g.anything(depth) + "]" }
	object := func(depth int) string {
		return fmt.Sprintf("{%q: %s}", g.pick("a", "hooks", "env", "matcher", "Stop"), g.anything(depth))
	}
	shapes := []func(int) string{g.events, g.groups, g.group, g.handler, list, object, object}
	return shapes[g.IntN(len(shapes))](depth + 1)
}

func (g settingsGenerator) events(depth int) string {
	var members []string
	for range 1 + g.IntN(2) {
		event := g.pick("PreToolUse", "PermissionRequest", "PreSkillShellCommand", "PostToolUse", "Stop", "preToolUse", "off")
		members = append(members, fmt.Sprintf("%q: %s", event, g.mostly(g.groups, depth)))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func (g settingsGenerator) groups(depth int) string { return "[" + g.mostly(g.group, depth) + "]" }

func (g settingsGenerator) group(depth int) string {
	matcher := g.pick(``, ``, ``, `"matcher": "Bash", `, `"matcher": "Bash", `, `"matcher": "(", `, `"matcher": null, `)
	handlers := func(depth int) string { return "[" + g.mostly(g.handler, depth) + "]" }
	return `{` + matcher + `"hooks": ` + g.mostly(handlers, depth) + `}`
}

func (g settingsGenerator) handler(depth int) string {
	text := g.pick(`"type": "command", "command": "true"`, `"type": "prompt", "prompt": "p"`, `"type": "agent", "prompt": "p"`,
		`"type": "mcp_tool", "server": "s", "tool": "t"`, `"type": "http", "url": "http://localhost:80/"`)
	if g.IntN(2) == 0 {
		return "{" + text + "}"
	}
	key := g.pick("type", "command", "args", "shell", "url", "prompt", "if", "timeout", "onFailure", "async", "asyncRewake",
		"once", "statusMessage", "headers", "allowedEnvVars", "input", "model", "cloud", "holdsTools", "startsIn", "x")
	value := g.pick(`null`, `0`, `5`, `""`, `"block"`, `"bash"`, `true`, `["x"]`, `{"a": "b"}`, `"http://"`,
		`"http://localhost:$PORT/"`, `"https://u:p@[::1]:8/a:b"`, g.anything(depth+3))
	return fmt.Sprintf("{%s, %q: %s}", text, key, value)
}
