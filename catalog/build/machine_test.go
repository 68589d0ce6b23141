package build

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/claudetest"
)

// A machine is a HOME, a project and a PATH, with no Go until a test supplies one.
type machine struct {
	*testing.T
	home, project, bin string
	env                []string
}

func newMachine(t *testing.T) *machine { return newMachineWith(t, "sh") }

// newMachineWith returns a machine whose sh is the given shell. With busybox, so are all the usual programs.
func newMachineWith(t *testing.T, shell string) *machine {
	dir := claudetest.Dir(t, "it's a machine")
	m := &machine{T: t, home: dir + "/home", project: dir + "/my project", bin: dir + "/bin"}
	claudetest.WriteFiles(t, dir, map[string]string{"home/.keep": "", "my project/.keep": "", "bin/.keep": ""})
	program, err := exec.LookPath(shell)
	if err != nil {
		claudetest.Skip(t, shell+" is not on the PATH")
	}
	check(t, os.Symlink(program, m.bin+"/sh"))
	path := m.bin + ":" + claudetest.PathWithout(t, "go", "rba")
	if shell == "busybox" {
		applets := claudetest.Dir(t, "busybox")
		check(t, exec.Command(program, "--install", "-s", applets).Run())
		git, err := exec.LookPath("git")
		check(t, err)
		check(t, os.Symlink(git, applets+"/git"))
		path = m.bin + ":" + applets
	}
	m.env = append(claudetest.Environ(t, m.home), "PATH="+path, "CLAUDE_PROJECT_DIR="+m.project)
	return m
}

func eachShell(t *testing.T, test func(*machine)) {
	for _, shell := range []string{"dash", "bash", "busybox"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			test(newMachineWith(t, shell))
		})
	}
}

// program puts a shell script on the PATH. It notes each of its runs.
func (m *machine) program(name, script string) {
	text := "#!/bin/sh\necho \"$*\" >>\"$0.runs\"\n" + script + "\n"
	check(m.T, writeBetweenForks(m.bin, catalog.File{Path: name, Data: []byte(text), Executable: true}))
}

// runs counts those of a program whose arguments start with a word.
func (m *machine) runs(name, word string) (n int) {
	data, _ := os.ReadFile(filepath.Join(m.bin, name+".runs"))
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, word) {
			n++
		}
	}
	return n
}

// standInExecutable is what the tests' stand-ins for Go and for a catalog deliver.
const standInExecutable = "#!/bin/sh\ncat >/dev/null\necho \"ran $*\"\n"

// quickGo puts a Go on the PATH that runs a command, and then delivers [standInExecutable].
func (m *machine) quickGo(first string) {
	m.program("go", `[ "$1" = build ] || exit 0`+"\n"+first+"\ncat >../linked <<'END'\n"+standInExecutable+"END")
}

// install writes a folder into a scope as rba does, and returns the commands of its handlers.
func (m *machine) install(scope string, f *Folder, from buildid.Origin) (commands []string) {
	settings, dir := m.project+"/.claude/settings.json", m.project+"/.claude/hooks/"+f.Name
	switch scope {
	case "local":
		settings, dir = m.project+"/.claude/settings.local.json", m.project+"/.claude/hooks.local/"+f.Name
	case "user":
		settings, dir = m.home+"/.claude/settings.json", m.home+"/.claude/hooks/"+f.Name
	case "plugin":
		settings, dir = m.home+"/market/hooks.json", m.home+"/market/"+f.Name
	}
	_, files := f.Installed(from)
	check(m.T, writeBetweenForks(dir, files...))
	handlers := catalog.Merge(f.HandlersAt(dir))
	doc, _ := jsondoc.Parse([]byte("{}"))
	doc, err := claude.Register(doc, handlers)
	check(m.T, err)
	m.writeEarlier(settings, string(doc.Data))
	for _, r := range handlers {
		commands = append(commands, r.Handler.Command)
	}
	return commands
}

func (m *machine) installInProject(f *Folder) (command string) {
	return m.install("project", f, buildid.Origin{})[0]
}

func (m *machine) fire(command, stdin string, env ...string) claudetest.Output {
	cmd := exec.CommandContext(m.Context(), m.bin+"/sh", "-c", command)
	cmd.Dir, cmd.Stdin, cmd.Env = m.project, strings.NewReader(stdin), slices.Concat(m.env, env)
	return claudetest.Capture(m.T, cmd)
}

// together fires commands at once, as the client does, and returns what each printed.
func (m *machine) together(commands []string, env ...string) []string {
	answers := make([]string, len(commands))
	var all sync.WaitGroup
	for i, command := range commands {
		all.Go(func() { answers[i] = m.fire(command, bashCall, env...).String() })
	}
	all.Wait()
	return answers
}

func (m *machine) expect(command, want string, env ...string) {
	m.Helper()
	if got := m.fire(command, bashCall, env...); got.String() != want || got.ExitCode != 0 {
		m.Errorf("with %q: got %q and exit %d, want %q", env, got, got.ExitCode, want)
	}
}

// expectQuestion demands that a guard asks, in an answer that the client can read, and says all of this.
func (m *machine) expectQuestion(got claudetest.Output, phrases ...string) {
	m.Helper()
	doc, err := jsondoc.Parse([]byte(got.Stdout))
	if err != nil || got.Stderr != "" || doc.Root.Find("/hookSpecificOutput/permissionDecision").Str() != "ask" {
		m.Fatalf("it did not ask: %v", got)
	}
	for _, phrase := range phrases {
		if !strings.Contains(got.Stdout, phrase) {
			m.Errorf("the question lacks %q: %v", phrase, got)
		}
	}
}

func (m *machine) cache() string { return m.home + "/.cache/rba" }

// filesIn lists the files below a folder.
func filesIn(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// writeEarlier writes a file that is older than anything that follows, even where times go by the second.
func (m *machine) writeEarlier(path, text string) {
	claudetest.WriteFiles(m.T, "/", map[string]string{path: text})
	check(m.T, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)))
}

// writeBetweenForks keeps a parallel test's child from inheriting a script while it is open, which would make
// it "busy".
func writeBetweenForks(dir string, files ...catalog.File) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return WriteFiles(dir, files...)
}
