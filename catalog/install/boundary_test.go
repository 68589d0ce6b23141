package install

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rba/rba/internal/git"
)

const (
	commonJS = "const fs = require('fs');\nconsole.log('ran');\n"
	esModule = "import fs from 'node:fs';\nconsole.log('ran');\n"
)

func TestTheProjectsModuleTypeDoesNotApply(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	for name, c := range map[string]struct{ project, own, script string }{
		"CommonJS among modules":  {`{"type": "module"}`, "", commonJS},
		"a module among CommonJS": {`{"type": "commonjs"}`, "", esModule},
		"a plugin that says module": {`{"type": "commonjs"}`, `{"type": "module"}`,
			"console.log(this === undefined ? 'ran' : 'misread');\n"},
		"a plugin that gives no type":     {`{"type": "module"}`, `{"name": "third"}`, commonJS},
		"a project's broken package.json": {`{"type": `, "", commonJS},
	} {
		t.Run(name, func(t *testing.T) {
			plugin := files{
				"hooks/hooks.json":  pluginHooks("Stop", "", `node "${CLAUDE_PLUGIN_ROOT}/hooks/guard.js"`),
				"hooks/guard.js":    c.script,
				"skills/a/SKILL.md": markdown("a", ""), "skills/a/tool": "#!/usr/bin/env node\n" + c.script,
			}
			if c.own != "" {
				plugin[packageFile] = c.own
			}
			w := withPlugin(t, plugin, files{packageFile: c.project})
			if got := w.fire("") + " " + w.shell(".claude/skills/a/tool", ""); got != "ran ran" {
				t.Errorf("the hook and the skill's script print %q", got)
			}
		})
	}
}

func TestTheProjectsWorkspacesAndCompilerOptionsDoNotApply(t *testing.T) {
	w := withPlugin(t, files{
		"hooks/hooks.json": pluginHooks("Stop", "", `cd "${CLAUDE_PLUGIN_ROOT}" && go list -buildvcs=false .`),
		"go.mod":           "module third\n\ngo 1.22\n", "main.go": "package main\n", "x.ts": "",
		"Cargo.toml": "[package]\nname = \"x\"\n",
	}, files{"go.work": "go 1.22\n\nuse ./app\n", "app/go.mod": "module app\n"})
	if got := w.fire(""); got != "third" {
		t.Errorf("the hook prints %q", got)
	}
	w.holds("hooks/third/tsconfig.json", "compilerOptions")
	w.holds("hooks/third/Cargo.toml", "\n[workspace]\n")
}

func TestASkillsScriptsSurviveTheProjectsGitSettings(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	w := withPlugin(t, files{
		"skills/a/SKILL.md": markdown("a", ""), "skills/a/lib/say.sh": "echo ran\n",
		"skills/a/go.sh": "#!/bin/sh\n. \"$(dirname \"$0\")/lib/say.sh\"\n", "skills/plain/SKILL.md": markdown("plain", ""),
	}, files{".gitignore": "lib/\n.env\n", ".gitattributes": "* text eol=crlf\n"})
	w.put("skills/a/lib/.env", "")
	for _, command := range []string{"init -q", "add -A", "checkout-index -a --prefix=../clone/"} {
		_, err := git.Run(background, w.scope.Site.Project, nil, strings.Fields(command)...)
		must(t, err)
	}
	if got := w.shell("cd ../clone/.claude/skills && a/go.sh && ls -A a/lib plain",
		""); got != "ran\na/lib:\nsay.sh\n\nplain:\nSKILL.md" {
		t.Errorf("a clone gives %q", got)
	}
}
