package shell

// environments run a program with a project's tools, variables or secrets.
var environments = Programs{
	{
		Names:       []string{"bundle", "bundler", "asdf", "rbenv", "pyenv", "nodenv", "composer", "fnm"},
		Valued:      []string{"-d", "--working-dir", "--gemfile", "--using"},
		Subcommands: Programs{{Names: []string{"exec"}, Style: Leading, launcher: &launcher{operands: asCommand}}},
	},
	{
		Names: []string{"conda", "mamba", "micromamba", "pixi", "railway", "volta", "foreman", "honcho"},
		Valued: []string{"--cwd", "-e", "--env", "--environment", "--manifest-path", "-n", "--name", "--node", "-p",
			"--prefix", "-s", "--service"},
		Subcommands: Programs{{
			Names: []string{"run", "exec"}, Style: Leading, launcher: &launcher{operands: asCommand, dir: []string{"--cwd"}},
		}},
	},
	{
		// dotenv-cli's -c takes a value unless dashes follow. The dotenv of Python has a subcommand.
		Names: []string{"dotenv", "dotenv-cli", "env-cmd"}, Style: Leading,
		Valued:      []string{"-c", "-e", "--environments", "-f", "--file", "-v"},
		Subcommands: Programs{{Names: []string{"run"}, Style: Leading, launcher: &launcher{operands: asCommand}}},
		launcher:    &launcher{operands: asCommand, env: []string{"-v"}},
	},
	{
		Names:    []string{"aws-vault", "op", "doppler", "infisical", "mise", "dotenvx", "chamber", "devbox"},
		Valued:   []string{"--command", "--env-file", "-f"},
		launcher: &launcher{operands: pastDashes, code: []string{"--command"}},
	},
	{
		Names:       []string{"direnv"},
		Subcommands: Programs{{Names: []string{"exec"}, Style: Leading, launcher: &launcher{operands: asCommand, skip: 1}}},
	},
	{
		Names:       []string{"nvm"}, // the version comes first
		Subcommands: Programs{{Names: []string{"exec"}, Style: Leading, launcher: &launcher{operands: asCommand, skip: 1}}},
	},
	{
		Names: []string{"xcrun"}, Style: Leading | OneDash, Valued: []string{"-sdk", "-toolchain"},
		launcher: &launcher{operands: asCommand, unless: []string{"-f", "-find"}},
	},
	{
		Names: []string{"symfony", "herd", "valet"},
		Subcommands: Programs{
			{Names: []string{"console", "composer", "php"}, Style: Leading, launcher: &launcher{read: carriedProgram}},
			{Names: []string{"run"}, Style: Leading, launcher: &launcher{operands: asCommand}},
		},
	},
	{
		Names:       []string{"rw", "redwood", "blitz", "keystone"},
		Subcommands: Programs{{Names: []string{"prisma"}, Style: Leading, launcher: &launcher{read: carriedProgram}}},
	},
	{Names: []string{"nix"}, launcher: &launcher{read: nixLaunches}},
}

func nixLaunches(c *Command, _ Arguments) []Launch {
	return Launch{}.running(c.Args[min(indexOf(c.Args, "-c", "--command")+1, len(c.Args)):])
}
