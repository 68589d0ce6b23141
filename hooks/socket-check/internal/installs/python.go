package installs

import (
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var pythonManagers = []manager{
	{"pip", pkg.PyPI, nil, verb{names: []string{"pip"}, style: shell.Shortened, verbs: &pipVerbs}},
	{"pip", pkg.PyPI, nil, verb{names: []string{"pip-sync"}, valued: pipToolsFlags, read: (*Call).installFiles}},
	{"pip", pkg.PyPI, nil, verb{names: []string{"pip-compile"}, valued: pipToolsFlags, read: (*Call).compile}},
	{"pip", pkg.PyPI, nil, verb{
		names: []string{"build", "pyproject-build"}, valued: []string{"-C", "-o", "--outdir", "--installer"},
		read: (*Call).buildModule,
	}},
	{"uv", pkg.PyPI, []string{"--directory", "--project"}, verb{names: []string{"uv"}, verbs: &uvVerbs}},
	{"uv", pkg.PyPI, nil, verb{
		names: []string{"uvx"}, style: shell.Leading, valued: []string{"--from"}, read: (*Call).runPython,
	}},
	{"pipx", pkg.PyPI, nil, verb{names: []string{"pipx"}, verbs: &pipxVerbs}},
	{"poetry", pkg.PyPI, []string{"-C", "--directory", "-P", "--project"}, verb{
		names: []string{"poetry"}, valued: []string{"--optional", "--with", "--without", "--only"}, verbs: &poetryVerbs,
	}},
	{"pdm", pkg.PyPI, []string{"-p", "--project"}, verb{
		names: []string{"pdm"}, valued: []string{"-e", "--editable", "--config", "--with", "--without"}, verbs: &pdmVerbs,
	}},
	{"pipenv", pkg.PyPI, nil, verb{
		names: []string{"pipenv"}, valued: []string{"-e", "--editable", "--index"}, verbs: &pipenvVerbs,
	}},
	{"rye", pkg.PyPI, nil, verb{names: []string{"rye"}, valued: []string{"--optional", "--update"}, verbs: &ryeVerbs}},
	{"hatch", pkg.PyPI, nil, verb{names: []string{"hatch"}, valued: []string{"-e", "--env"}, verbs: &hatchVerbs}},
}

var pipToolsFlags = []string{"-c", "--constraint", "--extra", "--extra-index-url", "-f", "--find-links", "-i",
	"--index-url", "-o", "--output-file", "-P", "--upgrade-package", "--pip-args", "--python-executable", "--resolver"}

var pipVerbs = []verb{
	{read: (*Call).installPython, names: []string{"install"}},
	{read: (*Call).installPython, names: []string{"wheel"}, valued: []string{"-w", "--wheel-dir"}},
}

var uvVerbs = []verb{
	{read: (*Call).addToProject, names: []string{"add"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).uvSync, names: []string{"sync", "lock"}},
	{read: (*Call).syncIfMissing, names: []string{"export", "tree", "check"}},
	{read: (*Call).build, names: []string{"build"}, valued: []string{"-o", "--out-dir"}},
	{read: (*Call).updatePython, names: []string{"upgrade"}, valued: []string{"--exclude"}},
	{read: (*Call).uvRun, names: []string{"run"}, style: shell.Leading, switches: []string{"-m", "--script"}},
	{names: []string{"pip"}, valued: []string{"-e", "--editable", "--no-binary", "-o", "--only-binary", "--output-file",
		"--prefix", "-t", "--target"}, verbs: &[]verb{
		{read: (*Call).installPython, names: []string{"install"}},
		{read: (*Call).installFiles, names: []string{"sync"}},
		{read: (*Call).compile, names: []string{"compile"}},
	}},
	{names: []string{"tool"}, verbs: &[]verb{
		{read: (*Call).runPython, names: []string{"install"}},
		{read: (*Call).runPython, names: []string{"run"}, style: shell.Leading},
		{read: (*Call).updateTools, names: []string{"upgrade", "update"}},
	}},
}

var pipxVerbs = []verb{
	{read: (*Call).installPython, names: []string{"install"}},
	{read: (*Call).runPython, names: []string{"run"}, style: shell.Leading},
	{read: (*Call).inject, names: []string{"inject"}},
	{read: (*Call).updateTools, names: []string{"upgrade", "upgrade-all", "reinstall", "reinstall-all"}},
	{names: []string{"runpip"}, skip: 1, verbs: &pipVerbs},
}

var poetryVerbs = []verb{
	{read: (*Call).addToProject, names: []string{"add"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).sync, names: []string{"install", "sync", "lock", "build"}},
	{read: (*Call).updatePython, names: []string{"update"}},
	{read: (*Call).updateToLatest, names: []string{"up"}}, // a plugin's
	{names: []string{"self"}, verbs: &[]verb{{read: (*Call).installPython, names: []string{"add"}}}},
}

var pdmVerbs = []verb{
	{read: (*Call).addToProject, names: []string{"add"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).sync, names: []string{"install", "sync", "lock", "build"}},
	{read: (*Call).updateToLatest, names: []string{"update"}},
	{read: (*Call).importFile, names: []string{"import"}, valued: []string{"-f", "--format"}},
	{read: (*Call).addScript, names: []string{"run"}, style: shell.Leading},
	{names: []string{"self", "plugin"}, verbs: &[]verb{{read: (*Call).installPython, names: []string{"add"}}}},
}

var pipenvVerbs = []verb{
	{read: (*Call).addToProject, names: []string{"install"}},
	{read: (*Call).remove, names: []string{"uninstall"}},
	{read: (*Call).sync, names: []string{"sync", "lock"}},
	{read: (*Call).pipenvUpdate, names: []string{"update", "upgrade"}},
}

var ryeVerbs = []verb{
	{read: (*Call).addToProject, names: []string{"add"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).uvSync, names: []string{"sync", "lock"}},
	{read: (*Call).installPython, names: []string{"install"}},
	{names: []string{"tools"}, verbs: &pipVerbs},
}

var hatchVerbs = []verb{
	{read: (*Call).uvRun, names: []string{"run", "test", "shell"}, style: shell.Leading},
	{read: (*Call).sync, names: []string{"build"}},
	{names: []string{"env"}, verbs: &[]verb{{read: (*Call).sync, names: []string{"create"}}}},
}
