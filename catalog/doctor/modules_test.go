package doctor

import (
	"os"
	"regexp"
	"testing"

	"github.com/rba/rba/catalog/install"
)

func TestAScriptThatTheProjectMakesNodeMisread(t *testing.T) {
	const commonJS, esModule = "const fs = require('fs');\n", "import fs from 'fs';\n"
	for name, c := range map[string]struct {
		project, file, script string
		want                  []string
	}{
		"CommonJS among modules":  {`{"type": "module"}`, "hooks/guard.js", commonJS, []string{"error wrong-module-type"}},
		"a module among CommonJS": {`{"type": "commonjs"}`, "hooks/guard.js", esModule, []string{"error wrong-module-type"}},
		"a skill's script": {`{"type": "module"}`, "skills/a/tool.js", commonJS,
			[]string{"warning wrong-module-type"}},
		"the same type":           {`{"type": "module"}`, "hooks/guard.js", esModule, nil},
		"no type":                 {`{}`, "hooks/guard.js", commonJS, nil},
		"a script of either type": {`{"type": "module"}`, "hooks/guard.js", "process.stdin.resume();\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			const plugin = "catalog/plugins/kit/"
			s.write(files{
				plugin + "hooks/hooks.json":  "{" + hooks("Bash", `node "${CLAUDE_PLUGIN_ROOT}/hooks/guard.js"`) + "}",
				plugin + "hooks/guard.js":    "",
				plugin + "skills/a/SKILL.md": "---\nname: a\ndescription: Does it.\n---\n",
				"my project/package.json":    c.project,
			})
			s.write(files{plugin + c.file: c.script})
			s.install(install.Project, "kit")
			s.finds()

			// rba 0.1.0 wrote no package.json.
			const lock = "my project/.claude/rba.lock.json"
			listed := regexp.MustCompile(`"(\S+/package.json)": "\S+",`)
			for _, match := range listed.FindAllStringSubmatch(string(read(s.path(lock))), -1) {
				s.replace(lock, match[0], "")
				s.must(os.Remove(s.path("my project/.claude/" + match[1])))
			}
			s.finds(c.want...)
			s.install(install.Project, "kit")
			s.finds()
		})
	}
}

func TestANameWithAPluginsPrefix(t *testing.T) {
	s := newScene(t)
	s.write(files{
		"catalog/plugins/first/skills/a/SKILL.md":  "---\nname: a\ndescription: Does it.\n---\nUse second:b, and other:b.\n",
		"catalog/plugins/second/skills/b/SKILL.md": "---\nname: b\ndescription: Does it.\n---\n",
	})
	s.install(install.Project, "first")
	s.finds()
	s.install(install.Project, "second")
	s.finds("warning dead-reference")
	s.install(install.Project, "first")
	s.finds()
}
