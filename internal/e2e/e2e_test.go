// Package e2e tests the rba executable from outside the checkout, and what it installs in the real client.
package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// binDir holds the rba executable, once a test has asked for it.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "rba-e2e-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

var buildRBA = sync.OnceValue(func() error {
	out, err := exec.Command("go", "build", "-o", binDir+string(filepath.Separator), "../../cmd/rba").CombinedOutput()
	if err != nil {
		return fmt.Errorf("build rba: %w\n%s", err, out)
	}
	// go test repeats a cached pass unless a folder that the test itself has read has changed.
	return filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
})

// A project is a scratch git repository, whose path has a space, and its user's scratch HOME.
type project struct {
	t    *testing.T
	dir  string
	home string
	env  []string // for rba and git; append to it to override a variable
}

// newProject returns a repository in which the files are committed.
func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := newFolder(t)
	p.git("init", "--quiet", "--initial-branch=main")
	p.write(files)
	p.commit()
	return p
}

// newFolder returns an empty folder that is no repository.
func newFolder(t *testing.T) *project {
	t.Helper()
	home := claudetest.Dir(t, "home")
	return &project{t: t, dir: claudetest.Dir(t, "my project"), home: home, env: claudetest.Environ(t, home)}
}

// client returns the real client with the project's HOME, or skips the test. Ask for it before any slow step.
func (p *project) client() *claudetest.Client {
	p.t.Helper()
	client := claudetest.New(p.t)
	client.Home = p.home
	return client
}

// rba runs rba in the project. It has to succeed.
func (p *project) rba(args ...string) claudetest.Output {
	p.t.Helper()
	return p.succeeded("rba", args, p.tryRBA(args...))
}

// tryRBA runs rba in the project, whatever its exit code.
func (p *project) tryRBA(args ...string) claudetest.Output {
	p.t.Helper()
	if err := buildRBA(); err != nil {
		p.t.Fatal(err)
	}
	return p.run(filepath.Join(binDir, "rba"), args...)
}

// git runs git in the project. It has to succeed.
func (p *project) git(args ...string) claudetest.Output {
	p.t.Helper()
	return p.succeeded("git", args, p.run("git", args...))
}

func (p *project) commit() {
	p.t.Helper()
	p.git("add", "--all")
	p.git("commit", "--quiet", "--allow-empty", "--message=Save")
}

func (p *project) run(program string, args ...string) claudetest.Output {
	p.t.Helper()
	cmd := exec.CommandContext(p.t.Context(), program, args...)
	cmd.Dir, cmd.Env = p.dir, p.env
	return claudetest.Capture(p.t, cmd)
}

func (p *project) succeeded(program string, args []string, output claudetest.Output) claudetest.Output {
	p.t.Helper()
	if output.ExitCode != 0 {
		p.t.Fatalf("%s %s: exit %d\n%s", program, strings.Join(args, " "), output.ExitCode, output)
	}
	return output
}

// path makes a slash-separated name in the project absolute.
func (p *project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p *project) write(files map[string]string) {
	p.t.Helper()
	claudetest.WriteFiles(p.t, p.dir, files)
}

func (p *project) read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(p.path(name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(data)
}
