package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/suggest"
)

// ErrNoGo is the error of work that needs a Go toolchain when there is none.
var ErrNoGo = errors.New("compiling Go hooks needs Go 1.26 or later, and there is no go on the PATH; " +
	"get it from https://go.dev/dl, or install from a folder that rba build --platforms all wrote on another machine")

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

// ExecutablePath returns where in the folder the launcher looks for a platform's executable.
func (f *Folder) ExecutablePath(p Platform) string {
	name := f.sourceDigest + "-" + p.OS + "-" + p.Arch
	if p.OS == "windows" {
		name += ".exe"
	}
	return path.Join(catalog.LibexecDir, name)
}

// Prebuilt reports whether the folder came with its executable for a platform.
func (f *Folder) Prebuilt(p Platform) bool { return f.entry.Built && f.entry.Has(f.ExecutablePath(p)) }

// Executable returns the folder's executable for a platform, which it compiles unless the folder
// came with it. One version of Go gives the same bytes on any machine, and so does the launcher.
func (f *Folder) Executable(ctx context.Context, p Platform) (catalog.File, error) {
	file := catalog.File{Path: f.ExecutablePath(p), Executable: true}
	var err error
	if f.Prebuilt(p) {
		file.Data, err = f.entry.ReadFile(file.Path)
	} else if file.Data, err = compile(ctx, f.source(), p); err != nil {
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
