package shell

import "strings"

// pythonTools are Python's package managers, which also run programs in an environment.
var pythonTools = Programs{
	{
		Names: []string{"pip"}, Style: Shortened, Like: &pythonFlags,
		Valued: []string{"--abi", "--all-releases", "-C", "--cert", "--client-cert", "--default-timeout", "-e", "--editable",
			"--exists-action", "-f", "--global-option", "--implementation", "--install-option", "--log", "--no-binary",
			"--only-binary", "--only-final", "--prefix", "--progress-bar", "--proxy", "--pypi-url", "--report",
			"--requirements-from-script", "--resume-retries", "--retries", "--root", "--root-user-action", "--src", "-t",
			"--target", "--timeout", "--upgrade-strategy", "--uploaded-prior-to", "--use-deprecated", "--use-feature"},
		Switches: []string{"--no-index", "--pre", "--upgrade", "--user"},
	},
	{
		Names: []string{"uv"}, Like: &uvFlags,
		Subcommands: Programs{
			{Names: []string{"run"}, Style: Leading, Switches: []string{"-m", "--script"},
				launcher: &launcher{read: uvLaunches}},
			{Names: []string{"tool"}, Subcommands: Programs{
				{Names: []string{"run"}, Style: Leading, launcher: &launcher{read: uvLaunches}},
			}},
		},
	},
	{Names: []string{"uvx"}, Style: Leading, Like: &uvFlags, launcher: &launcher{read: uvLaunches}},
	{
		Names: []string{"pipx"}, Like: &pythonFlags,
		Valued:      []string{"--pip-args", "--preinstall", "--spec", "--suffix", "--with"},
		Subcommands: Programs{{Names: []string{"run"}, Style: Leading, launcher: &launcher{read: uvLaunches}}},
	},
	{
		Names: []string{"poetry", "pdm", "pipenv", "rye", "hatch"}, Like: &pythonFlags,
		Valued: []string{"--branch", "-C", "--directory", "--categories", "-E", "--extras", "--extra-pip-args",
			"--features", "-G", "--git", "-L", "--lockfile", "--markers", "-P", "-p", "--project", "--path", "--pypi-mirror",
			"--rev", "--source", "--tag", "--url", "--venv"},
		Subcommands: Programs{{
			Names: []string{"run"}, Style: Leading,
			launcher: &launcher{operands: asCommand, dir: []string{"-C", "--directory"}},
		}},
	},
}

var pythonFlags = Program{Valued: []string{"--build-constraint", "-c", "--constraint", "--constraints", "--cache-dir",
	"--config-settings", "--extra-index-url", "--find-links", "--group", "-i", "--index-url", "--keyring-provider",
	"--platform", "--python", "--python-version", "-r", "--requirement", "--requirements", "--trusted-host"}}

var uvFlags = Program{Like: &pythonFlags, Valued: []string{"--allow-insecure-host", "-b", "--bounds", "--branch",
	"--build-constraints", "-C", "--color", "--config-file", "--config-setting", "--default-index", "--directory",
	"--env-file", "--exclude-newer", "--extra", "-f", "--fork-strategy", "--from", "--index", "--index-strategy",
	"--link-mode", "-m", "--marker", "--no-binary-package", "--no-build-isolation-package", "--no-build-package",
	"--no-extra", "--no-group", "--only-group", "--optional", "--override", "--overrides", "-P", "--upgrade-package", "-p",
	"--package", "--prerelease", "--project", "--python-platform", "--python-preference", "--refresh-package",
	"--reinstall-package", "--resolution", "--rev", "--script", "--tag", "--torch-backend", "-w", "--with",
	"--with-editable", "--with-executables-from", "--with-requirements"}}

// uvLaunches follows uv and pipx, which give a script to Python.
func uvLaunches(_ *Command, args Arguments) []Launch {
	how := launcher{operands: asCommand, packaged: true, dir: []string{"--directory"}}
	if args.Operand(0) == "-" || strings.HasSuffix(args.Operand(0), ".py") {
		how.packaged, args.Operands = false, append([]Word{{Text: "python"}}, args.Operands...)
	}
	return how.launches(args)
}
