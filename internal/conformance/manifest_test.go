package conformance

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/claudetest"
)

// In these plugins each WITNESS says which file it stands in, and NAME is the plugin's name.
func TestAFaultInOnePartOfAPluginCostsTheSameHooks(t *testing.T) {
	const (
		manifest, usual, extra = ".claude-plugin/plugin.json", "hooks/hooks.json", "extra.json"
		sound                  = `{"hooks": {WITNESS}}`
		malformed              = `WITNESS, "PreToolUse": [{"hooks": [{"type": "command"}]}]`
		mildlyMalformed        = `WITNESS, "PostToolUse": [{"hooks": [{"type": "command"}]}]`
		guard                  = `"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]`
		namesExtra             = `{"name": "NAME", "hooks": "./extra.json"}`
	)
	plugins := []map[string]string{
		{manifest: namesExtra, usual: sound, extra: sound},
		{manifest: namesExtra, usual: sound},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": {WITNESS,}}`},
		{manifest: namesExtra, usual: sound, extra: `{WITNESS}`},
		{manifest: namesExtra, usual: sound, extra: "\ufeff" + sound},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": {` + malformed + `}}`},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": {` + mildlyMalformed + `}}`},
		{manifest: namesExtra, usual: `{"hooks": {WITNESS,}}`, extra: sound},
		{manifest: namesExtra, usual: `{"hooks": {` + malformed + `}}`, extra: sound},
		{manifest: namesExtra, usual: `{"hooks": {` + mildlyMalformed + `}}`, extra: sound},
		{manifest: `{"name": "NAME", "hooks": ["./gone.json", "./extra.json"]}`, usual: sound, extra: sound},
		{manifest: `{"name": "NAME", "hooks": "extra.json"}`, usual: sound, extra: sound},
		{manifest: `{"name": "NAME", "hooks": "./../extra.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": "./hooks/hooks.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": {WITNESS}}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": {"hooks": {WITNESS}}}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": {` + malformed + `}}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": {` + mildlyMalformed + `}}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": null}`, usual: sound},
		{manifest: `{"name": "NAME", "version": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "description": 1}`, usual: sound},
		{manifest: `{"name": "NAME",}`, usual: sound},
		{manifest: "\ufeff" + `{"name": "NAME"}`, usual: sound},
		{manifest: `{}`, usual: sound},
		{manifest: `[]`, usual: sound},
		{manifest: `{"name": "NAME", "skills": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "skills": [1]}`, usual: sound},
		{manifest: `{"name": "NAME", "skills": ""}`, usual: sound},
		{manifest: `{"name": "NAME", "agents": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "agents": [1]}`, usual: sound},
		{manifest: `{"name": "NAME", "commands": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "commands": "."}`, usual: sound},
		{manifest: `{"name": "NAME", "commands": "./"}`, usual: sound},
		{manifest: `{"name": "NAME", "commands": [1]}`, usual: sound},
		{manifest: `{"name": "NAME", "outputStyles": "styles"}`, usual: sound},
		{manifest: `{"name": "NAME", "outputStyles": "."}`, usual: sound},
		{manifest: `{"name": "NAME", "mcpServers": "mcp.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "mcpServers": "./mcp.txt"}`, usual: sound},
		{manifest: `{"name": "NAME", "mcpServers": "./gone.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "mcpServers": "./gone.mcpb"}`, usual: sound},
		{manifest: `{"name": "NAME", "mcpServers": "./gone.dxt"}`, usual: sound},
		{manifest: `{"name": "NAME", "lspServers": "x.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "lspServers": "./x.txt"}`, usual: sound},
		{manifest: `{"name": "NAME", "lspServers": "./x.json"}`, usual: sound},
		{manifest: `{"name": "NAME", "userConfig": 1}`, usual: sound},
		{manifest: `{"name": "NAME", "version": null}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": []}`, usual: sound},
		{manifest: `{"name": "NAME", "dependencies": ["plugin-0"]}`, usual: sound},
		{manifest: `{"name": "NAME", "dependencies": [{"name": "plugin-0"}]}`, usual: sound},
		{manifest: `{"name": "NAME", "dependencies": ["absent"]}`, usual: sound},
		{manifest: `{"name": "NAME", "defaultEnabled": false}`, usual: sound},
		{manifest: `{"name": "NAME", "defaultEnabled": true}`, usual: sound},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": null}`},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": "x"}`},
		{manifest: namesExtra, usual: sound, extra: ``},
		{manifest: namesExtra, usual: sound, extra: `[{` + guard + `}]`},
		{manifest: namesExtra, usual: sound, extra: `{"description": 1, "hooks": {WITNESS}}`},
		{manifest: namesExtra, usual: sound, extra: `[]`},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": []}`},
		{manifest: namesExtra, usual: sound, extra: `{` + guard + `}`},
		{manifest: namesExtra, usual: sound, extra: `{"hooks": {WITNESS, ` + guard + `,}}`},
		{manifest: namesExtra, usual: sound, extra: "\ufeff" + `{"hooks": {WITNESS, ` + guard + `}}`},
		{manifest: namesExtra, usual: `{` + guard + `}`, extra: sound},
		{manifest: namesExtra, usual: `{"hooks": {WITNESS, ` + guard + `,}}`, extra: sound},
		{manifest: `{"name": "NAME", "hooks": {"hooks": {WITNESS, ` + guard + `}}}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": [{WITNESS}, "./extra.json"]}`, usual: sound, extra: sound},
		{manifest: `{"name": "NAME", "hooks": [{WITNESS}, 1]}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": "./hooks"}`, usual: sound},
		{manifest: `{"name": "NAME", "hooks": "./extra.txt"}`, usual: sound, "extra.txt": sound},
		{manifest: `{"name": "NAME", "author": "me"}`, usual: sound},
		{manifest: `{"name": "NAME", "keywords": "a"}`, usual: sound},
		{manifest: `{"name": "NAME", "repository": {"url": "a"}}`, usual: sound},
		{manifest: `{"name": "NAME", "skills": "skills"}`, usual: sound},
		{manifest: `{"name": "NAME", "skills": "./gone"}`, usual: sound},
		{manifest: `{"name": "NAME", "skills": "."}`, usual: sound},
		{manifest: `{"name": "NAME", "commands": ["commands/a.md"]}`, usual: sound},
		{manifest: `{"name": "NAME", "agents": "./agents"}`, usual: sound},
		{manifest: `{"name": "NAME", "agents": ["./gone.md"]}`, usual: sound},
		{manifest: `{"name": "NAME and more"}`, usual: sound},
		{manifest: `{"name": "NAME_Too"}`, usual: sound},
	}
	client, project := claudetest.New(t), claudetest.Dir(t, "my project")
	witness := func(i int, file string) string { return fmt.Sprintf("%s of %d.", file, i) }
	for i, files := range plugins {
		for file, text := range files {
			name := fmt.Sprint("plugin-", i)
			handler := `"SessionStart": [{"hooks": [{"type": "command", "command": "echo ` + witness(i, file) + `"}]}]`
			text = strings.NewReplacer("NAME", name, "WITNESS", handler).Replace(text)
			claudetest.WriteFiles(t, client.Home, map[string]string{".claude/skills/" + name + "/" + file: text})
		}
	}
	session := client.Run(project)

	t.Setenv("HOME", client.Home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	model, err := trial.OpenProject(project)
	if err != nil {
		t.Fatal(err)
	}
	for i, files := range plugins {
		for _, file := range slices.Sorted(maps.Keys(files)) {
			predicted := slices.ContainsFunc(model.Handlers, func(l claude.Loaded) bool { return l.Handler.Command == "echo "+witness(i, file) })
			loaded := session.ModelSaw(witness(i, file))
			if loaded != predicted {
				t.Errorf("%v\n%s loads in the client: %t; in the model: %t", files, file, loaded, predicted)
			}
			turnedOff := strings.Contains(files[manifest], "dependencies") || strings.Contains(files[manifest], "defaultEnabled")
			if !loaded && strings.Contains(files[file], "WITNESS") && !turnedOff {
				expectValidateError(t, filepath.Join(client.Home, ".claude", "skills", fmt.Sprint("plugin-", i)), files)
			}
		}
	}
}
