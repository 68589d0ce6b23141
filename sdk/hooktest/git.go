package hooktest

import (
	"os"
	"os/exec"
)

// Git runs git in the project, with none of this machine's configuration, and returns its output.
func (p *Project) Git(args ...string) string {
	p.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...)
	cmd.Dir = p.Root
	cmd.Env = []string{"HOME=" + p.Home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// Commit makes the project a repository on the branch main, if it is none, and commits every file.
func (p *Project) Commit(subject string) {
	p.t.Helper()
	p.Git("init", "--quiet", "--initial-branch=main")
	p.Git("add", "--all")
	p.Git("commit", "--quiet", "--allow-empty", "--message="+subject)
}
