package claudetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Dir returns a new scratch folder of the given name. Its path has no symlink, as the client reports paths.
func Dir(t testing.TB, name string) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(parent, name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

// WriteFiles writes files under dir, by slash-separated name. Those that start with "#!" are executable.
func WriteFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path, mode := filepath.Join(dir, filepath.FromSlash(name)), os.FileMode(0o644)
		if strings.HasPrefix(text, "#!") {
			mode = 0o755
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), mode); err != nil {
			t.Fatal(err)
		}
	}
}

// Environ returns a clean environment around a scratch HOME. Go shares this machine's caches in it,
// so that builds are warm, and fetches nothing; git has an identity and no system configuration.
func Environ(t testing.TB, home string) []string {
	t.Helper()
	caches, err := goCaches()
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	// With telemetry on, go leaves a child behind that writes in HOME while the test removes it.
	telemetry := t.TempDir()
	WriteFiles(t, telemetry, map[string]string{"mode": "off"})
	return []string{
		"HOME=" + home, "PATH=" + Path(), "TMPDIR=" + t.TempDir(), "SHELL=/bin/bash", "LANG=C.UTF-8",
		"GOCACHE=" + caches[0], "GOMODCACHE=" + caches[1], "GOPROXY=off", "GOTOOLCHAIN=local",
		"TEST_TELEMETRY_DIR=" + telemetry,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

var goCaches = sync.OnceValues(func() ([]string, error) {
	out, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	return strings.Split(strings.TrimSpace(string(out)), "\n"), err
})

// Path returns a PATH with the system's folders and those of Go, git, Node and Python.
func Path() string {
	dirs := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if program, err := exec.LookPath("go"); err == nil {
		dirs = slices.Insert(dirs, 0, filepath.Dir(program))
	}
	for _, name := range []string{"git", "node", "python3"} {
		if program, err := exec.LookPath(name); err == nil && !slices.Contains(dirs, filepath.Dir(program)) {
			dirs = append(dirs, filepath.Dir(program))
		}
	}
	return strings.Join(dirs, string(os.PathListSeparator))
}

// PathWithout returns a PATH that has everything in Path but the named programs.
func PathWithout(t testing.TB, programs ...string) string {
	t.Helper()
	dirs := filepath.SplitList(Path())
	for i, dir := range dirs {
		entries, _ := os.ReadDir(dir) // a missing folder hides nothing
		unwanted := func(entry os.DirEntry) bool { return slices.Contains(programs, entry.Name()) }
		if !slices.ContainsFunc(entries, unwanted) {
			continue
		}
		dirs[i] = t.TempDir()
		for _, entry := range slices.DeleteFunc(entries, unwanted) {
			if err := os.Symlink(filepath.Join(dir, entry.Name()), filepath.Join(dirs[i], entry.Name())); err != nil {
				t.Fatal(err)
			}
		}
	}
	return strings.Join(dirs, string(os.PathListSeparator))
}
