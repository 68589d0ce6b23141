package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/suggest"
)

// ErrNoGo is the error of work that needs a Go toolchain when there is none.
var ErrNoGo = errors.New("compiling Go hooks needs Go 1.26 or later, and there is no go on the PATH; " +
	"get it from https://go.dev/dl, or install from a built catalog: its marketplace branch, as in " +
	"--from URL#marketplace, or a folder that rba build --platforms all wrote")

// A Platform is an operating system and an architecture, under Go's names for them.
type Platform struct {
	OS, Arch string
}

func (p Platform) String() string { return p.OS + "/" + p.Arch }

// AllPlatforms are those that Claude Code runs on.
var AllPlatforms = []Platform{
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"linux", "amd64"}, {"linux", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// Host returns this machine's platform.
func Host() Platform { return Platform{OS: runtime.GOOS, Arch: runtime.GOARCH} }

// ParsePlatforms reads names such as linux/amd64, or "all". With none, it returns the host.
func ParsePlatforms(names []string) ([]Platform, error) {
	if len(names) == 0 {
		return []Platform{Host()}, nil
	}
	choices := []string{"all"}
	for _, p := range AllPlatforms {
		choices = append(choices, p.String())
	}
	for _, name := range names {
		if !slices.Contains(choices, name) {
			return nil, fmt.Errorf("%q is not a platform; %s", name, suggest.Choices(choices))
		}
	}
	return slices.DeleteFunc(slices.Clone(AllPlatforms), func(p Platform) bool {
		return !slices.Contains(names, "all") && !slices.Contains(names, p.String())
	}), nil
}

// suffix ends the name of the platform's executables.
func (p Platform) suffix() string {
	if p.OS == "windows" {
		return "-" + p.OS + "-" + p.Arch + ".exe"
	}
	return "-" + p.OS + "-" + p.Arch
}

// ExecutablePath returns where in an entry's folder the launcher looks for a platform's executable.
func ExecutablePath(id buildid.ID, p Platform) string {
	return path.Join(catalog.LibexecDir, id.Digest+p.suffix())
}

// CachedName returns the name under which the launcher looks for an entry's executable in this machine's cache.
func CachedName(id buildid.ID) string { return id.Key() + Host().suffix() }

// HasGoFor reports whether the Go on the PATH can compile an entry, as it is: the launcher lets it download no other.
func HasGoFor(ctx context.Context, id buildid.ID) bool {
	cmd := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	cmd.Dir, cmd.Env = os.TempDir(), append(os.Environ(), "GOTOOLCHAIN=local")
	output, err := cmd.Output()
	found, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(string(output)), "devel "), " ")
	return err == nil && version.Compare(found, "go"+cmp.Or(id.Go, "1.26")) >= 0
}

// Prebuilt reports whether the folder came with its executable for a platform.
func (f *Folder) Prebuilt(p Platform) bool {
	return f.entry.Built && f.entry.Has(ExecutablePath(f.ID, p))
}

// Executable returns the folder's executable for a platform, which it compiles unless the folder
// came with it. One version of Go gives the same bytes on any machine, and so does the launcher.
func (f *Folder) Executable(ctx context.Context, p Platform) (catalog.File, error) {
	file := catalog.File{Path: ExecutablePath(f.ID, p), Executable: true}
	var err error
	if f.Prebuilt(p) {
		file.Data, err = f.entry.ReadFile(file.Path)
	} else if file.Data, err = compile(ctx, f.source, p); err != nil {
		err = fmt.Errorf("compile %s for %s: %w", f.Name, p, err)
	}
	return file, err
}

func compile(ctx context.Context, source []catalog.File, p Platform) ([]byte, error) {
	stage, err := os.MkdirTemp("", "rba-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	if err := WriteFiles(stage, source...); err != nil {
		return nil, err
	}
	output := filepath.Join(stage, "executable")
	// These are the launcher's settings too.
	env := []string{"GOOS=" + p.OS, "GOARCH=" + p.Arch, "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=vendor"}
	err = runGo(ctx, filepath.Join(stage, catalog.SourceDir), env,
		"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", output, ".")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// runGo overrides the settings with which a user's environment could break or alter a build.
func runGo(ctx context.Context, dir string, env []string, args ...string) error {
	cmd := exec.CommandContext(ctx, "go", args...)
	if cmd.Err != nil {
		return ErrNoGo
	}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(append(cmd.Environ(), "CGO_ENABLED=0", "GO111MODULE=on", "GOWORK=off"), env...)
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
}
