package commandguard

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
)

func TestTheCopiesThatGuardSubfoldersAreKept(t *testing.T) {
	p := newGuardedProject(t)
	copies := strings.Replace(settingsWith(""), "sh run command-guard", ". .claude/hooks/guardrails/rba-handlers", 1)
	p.Write(".claude/rba.lock.json", `{"format": 2, "entries": {"guardrails": {}}, "subfolders": ["packages/*"]}`)
	p.Write(".claude/hooks/guardrails/rba-handlers", "# what they run")
	p.Write(".claude/settings.local.json", copies)
	p.Write("packages/api/.claude/settings.json", copies)
	p.Write("packages/api/.claude/commands/review.md", "Review.")
	p.Write("packages/api/index.ts", "")
	p.Write("examples/demo/.claude/settings.json", settingsWith(""))
	p.Commit("Guard")
	expect(t, p, sdk.Asked,
		"rm packages/api/.claude/settings.json", "rm -rf packages/api/.claude", "rm packages/*/.claude/settings.json",
		"cd packages/api && mv .claude .claude.off", "echo {} > packages/api/.claude/settings.json",
		"git rm -r packages/*/.claude", "find packages -path '*/.claude/*' -delete",
		"find packages -name settings.json -delete", "sed -i s/Bash/None/ packages/api/.claude/settings.json",
		`echo '{"disableAllHooks": true}' > packages/api/.claude/settings.local.json`,
		`mkdir -p src/.claude && echo '{"disableAllHooks": true}' > src/.claude/settings.json`,
		"rm .claude/settings.local.json", "rm .claude/hooks/guardrails/rba-handlers",
		"echo exit > .claude/hooks/guardrails/rba-handlers", "rba install --subfolders ''", "rba update --subfolders=apps/*",
		"rba install --subfolders 'packages/*' --subfolders '!packages/api'")
	expect(t, p, sdk.Passed,
		"rm -rf packages/api", "rm -rf packages/*", "git mv packages/api packages/server",
		"rm -rf packages/api/.claude/commands", "cat packages/api/.claude/settings.json", "rm -rf examples/demo/.claude",
		"sed -i s/opus/sonnet/ packages/api/.claude/settings.json", "find packages -name '*.ts' -delete",
		`echo '{"model": "opus"}' > packages/api/.claude/settings.local.json`, "rba install",
		"rba install --subfolders 'packages/*' --subfolders 'apps/*'", "rba install --subfolders '' --dry-run")
}
