package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

const checkout = "../.."

// codeBlocks returns the fenced blocks of a page whose language matches a pattern.
func codeBlocks(t *testing.T, page, language string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(checkout, page))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```(?:"+language+")\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

func TestTheREADMEsCommandsWorkAndPrintWhatItShows(t *testing.T) {
	t.Parallel()
	app, folder := newProject(t, nil), newFolder(t)
	bin := t.TempDir()
	folder.env = append(folder.env, "GOBIN="+bin, "PATH="+bin+string(filepath.ListSeparator)+claudetest.Path(), "DIR="+app.dir)
	inCheckout := *folder
	inCheckout.dir = checkout
	run := func(line string) string {
		place := folder
		if strings.HasPrefix(line, "go ") {
			place = &inCheckout
		}
		args := []string{"-c", strings.ReplaceAll(line, " DIR", ` "$DIR"`)}
		return place.succeeded("sh", args, place.run("sh", args...)).Stdout
	}
	run("go install ./cmd/rba")

	timings := regexp.MustCompile(`[0-9.]+ m?s\b`)
	for _, block := range codeBlocks(t, "README.md", "sh|console") {
		var printed string
		for line := range strings.Lines(block) {
			switch command, prompted := strings.CutPrefix(line, "$ "); {
			case strings.HasPrefix(line, "go test"), line == "...\n":
			case prompted || !strings.HasPrefix(block, "$ "):
				printed = run(command)
			case !strings.Contains(timings.ReplaceAllString(printed, ""), timings.ReplaceAllString(line, "")):
				t.Errorf("the README shows\n%sbut the command printed\n%s", line, printed)
			}
		}
	}
	for _, made := range []string{app.path(".claude/hooks/team-guards/run"), folder.path("dist/site/index.html")} {
		if _, err := os.Stat(made); err != nil {
			t.Error(err)
		}
	}
}

func TestTheManualsGoHookWorks(t *testing.T) {
	t.Parallel()
	team := newFolder(t)
	team.rba("new", "hook", "no-force-push")
	team.write(map[string]string{
		"hooks/no-force-push/hook.go":    codeBlocks(t, "docs/writing-hooks.md", "go")[0],
		"hooks/no-force-push/tests.yaml": codeBlocks(t, "docs/testing.md", "yaml")[0],
	})
	team.rba("validate", "--run", "--strict")
	team.succeeded("go", []string{"vet"}, team.run("go", "vet", "-C", "hooks", "./..."))
}

func TestTheManualHasNoDeadLinks(t *testing.T) {
	var pages []string
	for _, pattern := range []string{"*.md", "docs/*.md", "hooks/README.md", "hooks/*/README.md", "plugins/*/README.md"} {
		matches, _ := filepath.Glob(filepath.Join(checkout, pattern))
		pages = append(pages, matches...)
	}
	link, notInAnchor := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^a-z0-9 \n#_-]`)
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			linked, _ := os.ReadFile(target) // a folder has no headings
			headings := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(linked)), ""), " ", "-")
			if _, err := os.Stat(target); err != nil || anchor != "" && !strings.Contains(headings, "#-"+anchor+"\n") {
				t.Errorf("%s links to %s%s, which is not there", page, match[1], "#"+anchor)
			}
		}
	}
}
