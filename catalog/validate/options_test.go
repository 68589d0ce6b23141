package validate

import (
	"slices"
	"strings"
	"testing"
)

// expectOne takes "" for no error or warning, and otherwise the start of the only one's severity, rule and text.
func expectOne(t *testing.T, files Example, want string) {
	t.Helper()
	var said []string
	for _, f := range findingsIn(t, files) {
		if f.Severity != Info && f.Rule != staleGenerated.Name {
			said = append(said, string(f.Severity)+" "+f.Rule+": "+f.Message+": "+f.Hint)
		}
	}
	head, tail, _ := strings.Cut(want, "…")
	all := strings.Join(said, "\n")
	if len(said) != min(len(want), 1) || !strings.HasPrefix(all, head) || !strings.Contains(all, tail) {
		t.Errorf("%s\nwant %q, got %q", files[0].Text, want, said)
	}
}

func policyWith(options string) Example {
	return bundleWith(lintTags + `, "hooks": ["house-rules"], "options": ` + options)
}

const aRule = `"rules": [{"name": "use-pnpm", "run": ["yarn"]}]`

func TestOptionsAreCheckedAlikeInProjectsAndBundles(t *testing.T) {
	for sections, want := range map[string]string{
		`"command-guard": {"mode": "watch", "modes": {"deny": "ask", "failed": "watch"}, "askOnRepeat": false}`:         "",
		`"house-rules": {` + aRule + `, "modes": {"use-pnpm": "ask"}, "except": {"use-pnpm": ["yarn -v"], "*": ["x"]}}`: "",
		`"tool-log": {"mode": "watch", "modes": null}`:                                                                  "",
		`"run-on-edit": {"commands": [{"files": ["**/*.py"], "run": "bin/ruff check"}], "modes": {"ruff": "watch"}}`:    "",

		`"command-guard": {"mode": "wach"}`:            `error invalid-option: "mode" cannot be "wach"…"watch"?`,
		`"command-guard": {"modes": {"deny": "warn"}}`: `error invalid-option: "deny" cannot be "warn"`,
		`"command-guard": {"askOnRepeat": "no"}`:       `error invalid-option: "askOnRepeat" must be true or false`,
		`"command-guard": {"askonrepeat": false}`:      `error invalid-option: …did you mean "askOnRepeat"?`,
		`"command-guard": {"off": ["databse"]}`:        `error invalid-option: …did you mean "database"?`,
		`"house-rules": {"rules": [{"name": "a"}]}`:    `error invalid-option: …needs at least one of run`,
		`"guardrails": {"mode": "watch"}`:              `error invalid-option: "guardrails" is a bundle`,
		`"house-rule": {}`:                             `error invalid-option: …write "house-rules"`,
		`"command-guard": {"modes": {"infra": "ask"}}`: `error unknown-rule: command-guard has no rule named "infra"`,
		`"cwd-guard": {"except": {"outside": ["a"]}}`:  `error unknown-rule: …outside-project`,

		`"house-rules": {` + aRule + `, "except": {"use-pmpm": ["a"]}}`: `error unknown-rule: …did you mean "use-pnpm"?`,
		`"house-rules": {` + aRule + `, "modes": {"other": "ask"}}`:     `warning unknown-rule`,

		`"command-guard": {"deny": [{"pattern": "kubectl.*apply", "reason": ""}]}`: `error dead-pattern: …regular`,
		`"command-guard": {"allow": ["Bash(rm:*)"]}`:                               `error dead-pattern: …write "rm"`,
		`"house-rules": {"rules": [{"name": "a", "push": ["origin/main"]}]}`:       `error dead-pattern: …write "main"`,
		`"house-rules": {"rules": [{"name": "a", "read": ["../x"]}]}`:              `error dead-pattern`,
		`"frontmatter-guard": {"required": {"!a/**": []}}`:                         `error dead-pattern`,
		`"content-judge": {"files": ["**.md"]}`:                                    `warning dead-pattern`,
		`"cwd-guard": {"allow": ["../lib/**"]}`:                                    `error dead-pattern`,
		`"run-on-edit": {"commands": [{"files": ["**"], "run": "fmt {file}"}]}`:    `error dead-pattern: …placeholder`,
	} {
		wrapped := `{"hooks": {` + sections + `}}`
		expectOne(t, oneFile(".claude/rba.json", wrapped), want)
		expectOne(t, policyWith(wrapped), want)
		expectOne(t, policyWith("{"+sections+"}"), want)
	}
}

func TestTheFormOfABundlesOptions(t *testing.T) {
	for options, want := range map[string]string{
		`{}`:                                     "",
		`{"$schema": "x", "hooks": {}}`:          "",
		`{` + aRule + `}`:                        `error invalid-option: "rules" is not a hook`,
		`{"hooks": {}, "cwd-guard": {}}`:         `error invalid-option: "cwd-guard" stands beside "hooks"`,
		`{"hooks": ["house-rules"]}`:             `error invalid-option: in options, "hooks" must be an object`,
		`[]`:                                     `error invalid-metadata`,
		`{"from-another-catalog": {"limit": 1}}`: `warning invalid-option: neither this catalog`,
	} {
		expectOne(t, policyWith(options), want)
	}
	expectOne(t, bundleWith(lintTags+`, "options": {"cwd-guard": {"ask": true}}`), "")
}

func TestOptionsUnderAKeyThatIsNotReadAreAnError(t *testing.T) {
	const section, want = `"house-rules": {` + aRule + `}`, "error invalid-option: …no hook reads them"
	for _, member := range []string{section, `"option": {` + section + `}`, `"config": {"hooks": {` + section + `}}`} {
		expectOne(t, oneFile(".claude/rba.json", "{"+member+"}"), want)
		expectOne(t, bundleWith(lintTags+`, "hooks": ["house-rules"], `+member), want)
	}
	expectOne(t, oneFile(".claude/rba.json", `{"team": {"lead": {}}}`), "warning unknown-key")
}

func TestWhichInstalledHooksHaveModes(t *testing.T) {
	const dir = ".claude/hooks/kit/"
	const closed = `{"options": {"additionalProperties": false}, "rules": {"loud": "Shouting."}}`
	const ownMode = `{"options": {"$ref": "#/$defs/all", "$defs": {"all": {"properties": {"mode": {"enum": ["lax"]}}}}}}`
	compiled := ExampleFile{Path: dir + "build-id", Text: "launcher='2'\nevents='lint:PreToolUse:guard:'\n"}
	released := ExampleFile{Path: dir + "src/hooks/lint/hook.go"}
	script := ExampleFile{Path: dir + "hook.sh"}
	for _, tt := range []struct {
		runner              ExampleFile
		meta, options, want string
	}{
		{compiled, closed, `{"mode": "watch", "modes": {"loud": "ask"}}`, ""},
		{compiled, ownMode, `{"mode": "lax"}`, ""},
		{compiled, ownMode, `{"mode": "watch"}`, `error invalid-option: "mode" cannot be "watch"`},
		{compiled, `{}`, `{"mode": "lax"}`, "warning invalid-option: …declare it"},
		{compiled, `{}`, `{"modes": {"loud": "ask"}}`, "warning unknown-rule: …meta.json"},
		{released, ownMode, `{"mode": "lax"}`, ""},
		{released, closed, `{"mode": "watch"}`, "error invalid-option: lint was built by rba 0.1.0"},
		{script, `{}`, `{"mode": "watch"}`, "warning invalid-option: only Go hooks"},
	} {
		expectOne(t, Example{
			{Path: ".claude/rba.json", Text: `{"hooks": {"lint": ` + tt.options + `}}`},
			{Path: dir + "hooks/lint/meta.json", Text: tt.meta}, tt.runner,
		}, tt.want)
	}
}

func TestAProjectMayNameTheRulesOfItsBundles(t *testing.T) {
	files := oneFile(".claude/rba.local.json", `{"hooks": {"house-rules": {"modes": {"use-pnpm": "watch"}}}}`)
	installed := ExampleFile{Path: ".claude/hooks/kit/rba-options.json"}
	installed.Text = `{"hooks": {"house-rules": {` + aRule + `}}}`
	expectOne(t, append(slices.Clone(files), installed), "")
	installed.Text = strings.Replace(installed.Text, "use-pnpm", "renamed", 1)
	expectOne(t, append(files, installed), "warning unknown-rule")
}
