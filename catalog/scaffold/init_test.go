package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/templates"
)

func TestTheWorkflowPassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		claudetest.Skip(t, "actionlint is not on the PATH")
	}
	dir := t.TempDir()
	if _, err := NewCatalog(t.Context(), dir, catalog.Info{}); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), "actionlint", filepath.Join(dir, WorkflowFile)).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheWorkflowsActionsRunOnASupportedNode(t *testing.T) {
	// The first major version of each whose action.yml, or that of the action which it wraps, says node24.
	onNode24 := map[string]int{
		"checkout": 5, "setup-go": 6, "upload-artifact": 6, "download-artifact": 7, "upload-pages-artifact": 5, "deploy-pages": 5,
	}
	data, _ := templates.Scaffolds.ReadFile("catalog/workflow.yml")
	uses := regexp.MustCompile(`uses: actions/([\w-]+)@v(\d+)`).FindAllStringSubmatch(string(data), -1)
	if len(uses) != strings.Count(string(data), "uses:") {
		t.Fatal("the workflow uses an action that this test cannot judge")
	}
	for _, use := range uses {
		if major, _ := strconv.Atoi(use[2]); onNode24[use[1]] == 0 || major < onNode24[use[1]] {
			t.Errorf("%s is not known to run on Node 24", use[0])
		}
	}
}

// workflowScript returns what the step with this name runs.
func workflowScript(t *testing.T, name string) string {
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Name, Run string } }
	}
	data, _ := templates.Scaffolds.ReadFile("catalog/workflow.yml")
	if err := yaml.Unmarshal(data, &workflow); err != nil {
		t.Fatal(err)
	}
	for _, job := range workflow.Jobs {
		for _, step := range job.Steps {
			if step.Name == name {
				return step.Run
			}
		}
	}
	t.Fatalf("no step is named %q", name)
	return ""
}

// shellIn returns a function that runs scripts in a scratch folder, as a workflow's steps.
func shellIn(t *testing.T) func(script string) string {
	dir := t.TempDir()
	return func(script string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", script)
		cmd.Dir, cmd.Env = dir, []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "RUNNER_TEMP=" + dir, "GITHUB_SHA=abc",
			"GIT_AUTHOR_NAME=dev", "GIT_COMMITTER_NAME=dev", "EMAIL=dev@example.com",
		}
		output := claudetest.Capture(t, cmd)
		if output.ExitCode != 0 {
			t.Fatalf("%s\n%s", script, output)
		}
		return strings.Join(strings.Fields(output.Stdout), " ")
	}
}

func TestTheWorkflowAddsEachBuildToTheMarketplaceBranch(t *testing.T) {
	shell := shellIn(t)
	shell("git init -q -b main origin; cd origin; echo '*' >.gitignore; git add -f .; git commit -qm start")
	for _, built := range []string{"a", "b", "b"} {
		shell("rm -rf dist clone; mkdir dist; touch dist/" + built + " dist/.hidden; chmod +x dist/" + built + "; tar -C dist -cf marketplace.tar .")
		shell(`git clone -q --depth 1 "file://$PWD/origin" clone; cd clone` + "\n" + workflowScript(t, "Commit to the marketplace branch"))
	}
	got := shell("cd origin; git rev-list --count marketplace; git ls-tree -r marketplace | cut -c 1-6,53-")
	if want := "2 100644 .hidden 100755 b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheWorkflowGetsRBAFromItsVariable(t *testing.T) {
	shell := shellIn(t)
	shell("git init -q source; cd source; for v in v1 v2; do echo $v >version; git add .; git commit -qm $v; git tag $v; done")
	for ref, want := range map[string]string{"": "v2", "#v1": "v1"} {
		if got := shell(`rm -rf rba; go() { cat version; }; RBA_SOURCE="file://$PWD/source` + ref + "\"\n" + workflowScript(t, "Install rba")); got != want {
			t.Errorf("with %q it installs %s, want %s", ref, got, want)
		}
	}
}

func TestANewCatalogIsNamedAfterItsFolderAndSource(t *testing.T) {
	for _, test := range []struct{ folder, source, want string }{
		{"Team Hooks", "https://me:p%40ss@github.com/acme/hooks.git?x=1#v1", "team-hooks acme https://github.com/acme/hooks.git#v1"},
		{"claude-guards", "git@github.com:acme/hooks.git", "guards acme git@github.com:acme/hooks.git"},
		{"2026", "", "team-hooks team-hooks "},
	} {
		started, err := NewCatalog(t.Context(), filepath.Join(t.TempDir(), test.folder), catalog.Info{Source: test.source})
		if got := started.Info.Name + " " + started.Info.Owner + " " + started.Info.Source; err != nil || got != test.want {
			t.Errorf("got %q and %v, want %q", got, err, test.want)
		}
	}
}
