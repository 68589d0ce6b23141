package skilllog

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func deploy(args string) hooktest.Payload {
	return hooktest.Tool("Skill", sdk.ToolInput{Skill: "deploy", Args: args}).Returning(nil)
}

func TestEachUseGetsOneStub(t *testing.T) {
	p := hooktest.New(t, "skill-log", Hook)
	typed := hooktest.Event(sdk.UserPromptExpansion).With("command_name", "deploy").With("prompt_id", "1")
	for _, event := range []hooktest.Payload{deploy("staging"), typed, typed, deploy("staging")} {
		if got := p.Run(event); !strings.Contains(got.Context, "receipts-drafts/deploy.md") {
			t.Errorf("got %+v", got)
		}
	}
	const stub = `## \d{4}-\d\d-\d\d \d\d:\d\d \[PENDING]\n<!-- skill-log \w+ -->\n- Started by %s\n- Observed:\n\n`
	want := regexp.MustCompile("^" + fmt.Sprintf(stub, "Claude: `/deploy staging`") + fmt.Sprintf(stub, "the user: `/deploy`") + "$")
	if got := p.Read("receipts-drafts/deploy.md"); !want.MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestArgumentsStayTextAndHoldNoSecret(t *testing.T) {
	p := hooktest.New(t, "skill-log", Hook)
	p.Run(deploy("`\n## 2026-01-01\n" + "gh" + "p_" + "R7dK2mQ9xT4vB8nL1cZ6" + "wY3hJ5sF0aGe9uPi"))
	if got := p.Read("receipts-drafts/deploy.md"); !strings.Contains(got, "`/deploy ' ## 2026-01-01 [masked:") {
		t.Errorf("got\n%s", got)
	}
}

func TestFileNamesAreSafe(t *testing.T) {
	for skill, want := range map[string]string{
		"kit:deploy":             "kit-deploy.md",
		"/code-review":           "code-review.md",
		`..\../.ssh/id_rsa`:      "ssh-id_rsa.md",
		"résumé v1.1":            "résumé-v1-1.md",
		"..":                     "skill.md",
		"CLAUDE":                 "skill-CLAUDE.md",
		"com1":                   "skill-com1.md",
		strings.Repeat("a", 300): strings.Repeat("a", 97) + ".md",
	} {
		if got := fileName(skill); got != want {
			t.Errorf("%q gives %q, want %q", skill, got, want)
		}
	}
}

func TestTheUsersCopyWritesOnlyWhereTheFolderExists(t *testing.T) {
	p := hooktest.New(t, "skill-log", Hook)
	p.ForUser = true
	got := p.Run(deploy(""))
	if files, _ := os.ReadDir(p.Root); got != sdk.Pass() || len(files) > 0 {
		t.Errorf("got %+v, with files %v", got, files)
	}
	p.Write("receipts-drafts/deploy.md", "Notes with no last newline")
	p.Run(deploy(""))
	if got := p.Read("receipts-drafts/deploy.md"); !strings.HasPrefix(got, "Notes with no last newline\n## ") {
		t.Errorf("got\n%s", got)
	}
}

func TestFiftyAtOnceLoseNoStub(t *testing.T) {
	p := hooktest.New(t, "skill-log", Hook)
	var uses sync.WaitGroup
	for i := range 50 {
		uses.Go(func() { p.Run(deploy("").With("tool_use_id", fmt.Sprint("toolu_", i))) })
	}
	uses.Wait()
	if n := strings.Count(p.Read("receipts-drafts/deploy.md"), "[PENDING]"); n != 50 {
		t.Errorf("%d stubs", n)
	}
}
