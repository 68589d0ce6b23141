package validate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mustRepair(t *testing.T, dir string) ([]Finding, *Report) {
	t.Helper()
	repaired, left, err := (Options{}).Repair(dir)
	if err != nil {
		t.Fatal(err)
	}
	if again, _, err := (Options{}).Repair(dir); err != nil || len(again) > 0 {
		t.Errorf("a second run repaired %v, %v", again, err)
	}
	return repaired, left
}

func TestRepairsKeepEveryOtherByte(t *testing.T) {
	for before, after := range map[string]string{
		"\ufeff" + `{ "hooks" : {"pretooluse":[{"Matcher":"\u0065dit,  write", "hooks":[@H,]}]}}`: `{ "hooks" : {"PreToolUse":[{"matcher":"Edit,  Write", "hooks":[@H]}]}}`,
		"{\r\n\t\"description\": \"é\",\r\n\t\"PreToolUse\": @G\r\n}\r\n":                         "{\r\n\t\"description\": \"é\",\r\n\t\"hooks\": {\r\n\t\t\"PreToolUse\": @G\r\n\t}\r\n}\r\n",
		"{\n  \"hooks\": {\n    \"hooks\": {\n      \"PreToolUse\": @G\n    }\n  }\n}":            "{\n  \"hooks\": {\n    \"PreToolUse\": @G\n  }\n}",
		`{"PreToolUse": [{"matcher": "bash", "command": "make lint"}]}`:                           `{"hooks": {"PreToolUse": @G}}`,
		`{"hooks": {"PreToolUse": [{"matcher": "mcp__db", "hooks": [@H]}]}}`:                      `{"hooks": {"PreToolUse": [{"matcher": "mcp__db__.*", "hooks": [@H]}]}}`,
		// A guess is not mechanical, and a second key of one name would hide the first.
		`{"hooks": {"PreToolUes": [{"matcher": "Bsah", "hooks": [@H]}]}} // why`: "",
		`{"hooks": {"pretooluse": @G, "preToolUse": @G}}`:                        "",
	} {
		dir := onDisk(t, Example{manifest(`"name": "p"`), {Path: "hooks/hooks.json", Text: expand(before)}})
		repaired, left := mustRepair(t, dir)
		if after == "" && len(repaired) == 0 {
			after = before
		} else if left.Fails(true) {
			t.Errorf("%s is left with %v", before, left.Findings())
		}
		if got := readText(t, filepath.Join(dir, "hooks/hooks.json")); got != expand(after) {
			t.Errorf("got  %q\nwant %q", got, expand(after))
		}
	}
}

func TestEveryFixOfABadExampleMendsIt(t *testing.T) {
	for _, rule := range Rules() {
		if rule.Check == nil {
			continue
		}
		for _, f := range findingsIn(t, rule.Bad) {
			if f.Rule == rule.Name && f.Fix != nil {
				if _, left := mustRepair(t, onDisk(t, rule.Bad)); strings.Contains(verdict(left.Findings()), rule.Name) {
					t.Errorf("%s is left with %v", rule.Name, left.Findings())
				}
				break
			}
		}
	}
}

func TestABundleFollowsItsHooks(t *testing.T) {
	dir := onDisk(t, append(catalogIncluding(`"lint"`), ExampleFile{Path: "plugins/checks/README.md", Text: "# Checks\n\nOurs.\n"}))
	mustRepair(t, dir)
	hooks := filepath.Join(dir, "hooks/lint/hooks.json")
	writeFile(t, hooks, strings.Replace(readText(t, hooks), "Bash", "Edit", 1))
	if got := verdict(mustCheck(t, dir).Findings()); got != "warning stale-generated" {
		t.Errorf("after the hook changed, got %q", got)
	}
	_, left := mustRepair(t, dir)
	readme := readText(t, filepath.Join(dir, "plugins/checks/README.md"))
	if left.Fails(true) || !strings.HasPrefix(readme, "# Checks\n\nOurs.\n") || !strings.Contains(readme, "`Edit`") {
		t.Errorf("got %v and\n%s", left.Findings(), readme)
	}
}

func TestTheSDKCopyLosesWhatTheSDKNoLongerHas(t *testing.T) {
	dir := onDisk(t, append(Example{{Path: ".rba/sdk/gone.go", Text: "package sdk\n"}}, staleSDK.Bad...))
	_, left := mustRepair(t, dir)
	if _, err := os.Stat(filepath.Join(dir, ".rba/sdk/gone.go")); err == nil || left.Fails(true) {
		t.Errorf("the old file stays, or there is %v", left.Findings())
	}
}

func TestALinkCannotLeadARepairOutside(t *testing.T) {
	outside := filepath.Join(onDisk(t, miscasedMatcher.Bad), "hooks/hooks.json")
	dir := onDisk(t, append(Example{manifest(`"name": "p"`)}, soundPlugin...))
	symlink(t, outside, filepath.Join(dir, "hooks/hooks.json"))
	if _, left := mustRepair(t, dir); !left.Fails(false) || readText(t, outside) != miscasedMatcher.Bad[0].Text {
		t.Error("the file outside was changed")
	}
}
