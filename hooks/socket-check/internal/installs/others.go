package installs

import (
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var otherManagers = []manager{
	{"cargo", pkg.Cargo, []string{"-C"}, verb{
		names: []string{"cargo"}, verbs: &cargoVerbs,
		valued: []string{"--base", "--bin", "--branch", "-C", "--color", "--config", "--example", "--exclude", "-F",
			"--features", "--git", "--index", "-j", "--jobs", "--lockfile-path", "--manifest-path", "--message-format", "-p",
			"--package", "--path", "--precise", "--profile", "--registry", "--rename", "--rev", "--root", "--tag",
			"--target", "--target-dir", "--vers", "--version", "-Z"},
	}},
	{"go", pkg.Go, []string{"-C"}, verb{
		names: []string{"go"}, style: shell.OneDash, verbs: &goVerbs,
		valued: []string{"-asmflags", "-buildmode", "-C", "-compiler", "-covermode", "-coverpkg", "-exec", "-gccgoflags",
			"-gcflags", "-installsuffix", "-ldflags", "-mod", "-modfile", "-o", "-overlay", "-p", "-pgo", "-pkgdir", "-tags",
			"-toolexec"},
	}},
	{"gem", pkg.Gem, nil, verb{
		names: []string{"gem"}, verbs: &gemVerbs,
		valued: []string{"-B", "--bulk-threshold", "--build-root", "--config-file", "--file", "-i", "--install-dir", "-n",
			"--bindir", "-P", "--trust-policy", "--platform", "-s", "--source", "-v", "--version", "--without"},
	}},
	{"bundle", pkg.Gem, nil, verb{
		names: []string{"bundle", "bundler"}, read: (*Call).bareBundle, verbs: &bundleVerbs,
		valued: []string{"--branch", "-g", "--group", "--git", "--github", "--glob", "-j", "--jobs", "--path", "-r",
			"--require", "--ref", "--retry", "-s", "--source", "-v", "--version", "--with", "--without"},
	}},
}
