package sdk_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func TestRootFollowsClaudeIntoWorktreesOnly(t *testing.T) {
	p := hooktest.New(t, "demo", func(e *sdk.Event) sdk.Verdict { return sdk.Tell("%s", e.Root()) })
	for _, file := range []string{".claude/settings.json", "src/a.go", "web/.claude/settings.json", "nested/a.go",
		"../other/a.go"} {
		p.Write(file, "{}")
	}
	for _, args := range [][]string{
		{"init"}, {"add", "."}, {"-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-m", "start"},
		{"worktree", "add", "../beside"}, {"worktree", "add", ".claude/worktrees/inside"}, {"init", "../other"},
		{"init", "nested"},
	} {
		git := exec.Command("git", args...)
		git.Dir, git.Env = p.Root, []string{"HOME=" + p.Home}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, output)
		}
	}
	for _, tt := range []struct{ started, cwd, want string }{
		{".", ".", "."},
		{".", "src", "."},
		{".", "..", "."},
		{".", "../other", "."},
		{".", "nested", "."},
		{".", "../beside/src", "../beside"},
		{".", ".claude/worktrees/inside", ".claude/worktrees/inside"},
		{"../beside", ".", "."},
		{"src", "src", "."},
		{"web", "web", "web"},
		{"web", "../beside", "../beside/web"},
	} {
		p.Env["CLAUDE_PROJECT_DIR"] = p.Path(tt.started)
		if got := p.Run(hooktest.Bash("ls").With("cwd", p.Path(tt.cwd))).Context; got != p.Path(tt.want) {
			t.Errorf("started in %s, now in %s: got %s, want %s", tt.started, tt.cwd, got, p.Path(tt.want))
		}
	}
}

func TestAHomeUnderGitIsNotTheProject(t *testing.T) {
	p := hooktest.New(t, "demo", func(e *sdk.Event) sdk.Verdict { return sdk.Tell("%s", e.Root()) })
	p.Write("../.git/HEAD", "")
	p.Write("../.claude/settings.json", "{}")
	if got := p.Run(hooktest.Bash("ls")).Context; got != p.Root {
		t.Errorf("got %s, want %s", got, p.Root)
	}
}

func TestRealPathGoesWhereTheSystemWould(t *testing.T) {
	dir := sdk.RealPath(t.TempDir())
	if err := os.MkdirAll(filepath.Join(dir, "out", "deep"), 0o755); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"link": "out/deep", "absolute": filepath.Join(dir, "out"),
		"dangling": "out/new.txt", "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	for path, want := range map[string]string{
		"link/new/file":       "out/deep/new/file",
		"link/../file":        "out/file",
		"missing/../link/new": "out/deep/new",
		"absolute//deep/.":    "out/deep",
		"dangling":            "out/new.txt",
		"loop/file":           "loop/file",
	} {
		if got := sdk.RealPath(dir + "/" + path); got != filepath.Join(dir, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestWithinGoesByWholeNames(t *testing.T) {
	for path, want := range map[string]bool{"/app": true, "/app/a": true, "/app/..a": true, "/app-other": false,
		"/": false, "/app/../etc": false} {
		if got := sdk.Within("/app", path); got != want {
			t.Errorf("Within(/app, %s) = %v", path, got)
		}
	}
}
