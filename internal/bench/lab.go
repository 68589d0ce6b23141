//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/atomicfile"
)

// A lab is a scratch folder with a fresh rba, an empty Go program, and a HOME for all that runs.
type lab struct {
	dir, rba, empty string
	env             []string
	// released is rba 0.1.0, if the caller has it.
	released string
}

func newLab() (*lab, error) {
	dir, err := os.MkdirTemp("", "rba-bench-")
	if err != nil {
		return nil, err
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		return nil, err
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	l := &lab{dir: dir, rba: filepath.Join(dir, "rba"), empty: filepath.Join(dir, "empty")}
	l.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(dir, "home"),
		"GOCACHE=" + buildCache, "GOMODCACHE=" + moduleCache,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}
	err = build.WriteFiles(dir, catalog.File{Path: "home/.keep"},
		catalog.File{Path: "empty.go", Data: []byte("package main\nfunc main() {}\n")})
	for output, source := range map[string]string{l.rba: "./cmd/rba", l.empty: l.empty + ".go"} {
		if err == nil {
			err = compile(source, output)
		}
	}
	return l, err
}

// compile builds a program, and writes it out as rba writes a hook. Left as the linker wrote it, it
// would lie in the page cache in smaller pieces and start a tenth slower, which flatters the hooks.
func compile(source, output string) error {
	err := prepare("env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", output, source)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(output)
	if err != nil {
		return err
	}
	return atomicfile.Write(output, program, 0o755)
}

// prepare runs a step that is not measured, in the caller's own environment.
func prepare(args ...string) error {
	if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return nil
}

// fetch installs an npm package and returns the path of one of its programs.
func (l *lab) fetch(spec, program string) (string, error) {
	prefix := filepath.Join(l.dir, program)
	err := prepare("npm", "install", "--prefix", prefix, "--no-audit", "--no-fund", spec)
	return filepath.Join(prefix, "node_modules", ".bin", program), err
}

// folder makes a new scratch folder.
func (l *lab) folder() (string, error) { return os.MkdirTemp(l.dir, "project-") }

// A job is a command to measure.
type job struct {
	args []string
	// dir is where it runs, and its project.
	dir   string
	stdin []byte
	// env adds to the lab's environment.
	env []string
	// exit is the code that it must end with, so that a failure is not timed in its place.
	exit int
	// reset are the paths to remove before each run.
	reset []string
}

// A cost is the median wall time of a job's runs, and their peak memory.
type cost struct {
	time   milliseconds
	memory megabytes
}

// compare runs the jobs in turn, round after round, so that a busy moment slows all alike. A
// first round warms the caches and does not count.
func (l *lab) compare(rounds int, jobs ...job) ([]cost, error) {
	costs, times := make([]cost, len(jobs)), make([][]milliseconds, len(jobs))
	for range rounds + 1 {
		for i, j := range jobs {
			c, err := l.once(j)
			if err != nil {
				return nil, err
			}
			times[i], costs[i].memory = append(times[i], c.time), max(costs[i].memory, c.memory)
		}
	}
	for i := range costs {
		costs[i].time = slices.Sorted(slices.Values(times[i][1:]))[rounds/2]
	}
	return costs, nil
}

func (l *lab) once(j job) (cost, error) {
	for _, path := range j.reset {
		if err := os.RemoveAll(path); err != nil {
			return cost{}, err
		}
	}
	var output bytes.Buffer
	cmd := exec.Command(j.args[0], j.args[1:]...)
	cmd.Dir, cmd.Env = j.dir, slices.Concat(l.env, []string{"CLAUDE_PROJECT_DIR=" + j.dir}, j.env)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(j.stdin), &output, &output
	start := time.Now()
	err := cmd.Run()
	took := time.Since(start)
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != j.exit {
		return cost{}, fmt.Errorf("%s: want exit %d: %w\n%.2000s", strings.Join(j.args, " "), j.exit, err, &output)
	}
	memory := megabytes(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // which counts bytes, not kilobytes
		memory /= 1024
	}
	return cost{time: milliseconds(took.Seconds() * 1000), memory: memory}, nil
}
