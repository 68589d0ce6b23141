// Command npm packs an rba executable as the npm package of its platform, and beside it the small package that
// projects depend on. That one has each platform's as an optional dependency, so a package manager installs
// just the right one, and no script has to run. goreleaser calls this for each executable that it builds:
//
//	go run ./internal/npm VERSION OS/ARCH EXECUTABLE OUT
package main

import (
	"archive/tar"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/atomicfile"
)

// name is scoped, so that nobody else can publish one of the platforms' packages.
const name = "@rba/rba"

//go:embed rba.js
var shim []byte

type manifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	License              string            `json:"license"`
	Bin                  map[string]string `json:"bin,omitempty"`
	Engines              map[string]string `json:"engines,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	// PreferUnplugged keeps Yarn from leaving the executable in a zip file.
	PreferUnplugged bool `json:"preferUnplugged,omitempty"`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "npm:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 4 {
		return errors.New("usage: npm VERSION OS/ARCH EXECUTABLE OUT")
	}
	version, out := args[0], args[3]
	platforms, err := build.ParsePlatforms(args[1:2])
	if err != nil {
		return err
	}
	executable, err := os.ReadFile(args[2])
	if err != nil {
		return err
	}
	return errors.Join(packPlatform(out, version, platforms[0], executable), packMain(out, version))
}

// nodeNames returns a platform's names in Node.
func nodeNames(p build.Platform) (system, cpu string) {
	rename := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace
	return rename(p.OS), rename(p.Arch)
}

func packageOf(p build.Platform) string {
	system, cpu := nodeNames(p)
	return name + "-" + system + "-" + cpu
}

func packPlatform(out, version string, p build.Platform, executable []byte) error {
	system, cpu := nodeNames(p)
	file := catalog.File{Path: "bin/rba", Data: executable, Executable: true}
	if p.OS == "windows" {
		file.Path += ".exe"
	}
	return pack(out, file, manifest{
		Name: packageOf(p), Version: version, Description: "The " + p.String() + " executable of " + name,
		OS: []string{system}, CPU: []string{cpu}, PreferUnplugged: true,
	})
}

func packMain(out, version string) error {
	m := manifest{
		Name: name, Version: version, Description: "Write, prove, publish and install Claude Code hooks",
		Bin: map[string]string{"rba": "bin/rba.js"}, Engines: map[string]string{"node": ">=16"},
		OptionalDependencies: map[string]string{},
	}
	for _, p := range build.AllPlatforms {
		m.OptionalDependencies[packageOf(p)] = version
	}
	return pack(out, catalog.File{Path: "bin/rba.js", Data: shim, Executable: true}, m)
}

// pack writes a tarball under the name that npm pack would give it, and with the date that npm gives every file.
func pack(out string, program catalog.File, m manifest) error {
	m.License = "MIT"
	text, err := jsondoc.MarshalTidy(m)
	if err != nil {
		return err
	}
	license, _ := rba.Files.ReadFile("LICENSE") // it is embedded
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, file := range []catalog.File{{Path: "package.json", Data: text}, {Path: "LICENSE", Data: license}, program} {
		err = errors.Join(err, writer.WriteHeader(&tar.Header{
			Name: "package/" + file.Path, Mode: int64(file.Mode()), Size: int64(len(file.Data)),
			ModTime: time.Date(1985, time.October, 26, 8, 15, 0, 0, time.UTC),
		}))
		_, _ = writer.Write(file.Data) // Close reports a failure
	}
	if err = errors.Join(err, writer.Close()); err != nil {
		return err
	}
	base := strings.NewReplacer("@", "", "/", "-").Replace(m.Name) + "-" + m.Version + ".tgz"
	return atomicfile.Write(filepath.Join(out, base), catalog.Compress(archive.Bytes()), 0o644)
}
