package shell

import "strings"

const (
	npmValued = "-p --package -c --call -w --workspace --prefix --registry --cache --userconfig --loglevel"
	// Yarn's and pnpm's own flags, before a subcommand or a program.
	yarnValued = "-C --dir --cwd -F --filter --package --registry --reporter --loglevel"
	uvValued   = "--with -w --with-editable --with-requirements --from -p --python --project --directory --package " +
		"--extra --group --only-group --no-group --env-file --index --default-index -i --index-url --extra-index-url " +
		"-f --find-links -c --constraints --cache-dir --config-file --color --spec --pip-args"
)

// packageRunner follows a tool that runs a program from a package or in a project's environment.
func (l *launch) packageRunner(name string, words []Word) bool {
	switch name {
	case "npx", "pnpx", "bunx":
		l.npx(words)
	case "npm":
		if args := SplitLeading(words, npmValued); listed(args.Operand(0), "exec x") {
			l.npx(args.after(1))
		}
	case "pnpm", "yarn", "bun":
		l.yarn(words)
	case "uvx":
		l.execPackage(SplitLeading(words, uvValued).Operands)
	case "uv", "pipx":
		args := SplitLeading(words, uvValued)
		l.chdir(args, "--directory")
		if args.Operand(0) == "tool" {
			args.Operands = args.after(1)
		}
		if args.Operand(0) == "run" {
			args = SplitLeading(args.after(1), uvValued)
			l.chdir(args, "--directory")
			if args.Operand(0) == "-" || strings.HasSuffix(args.Operand(0), ".py") {
				args.Operands = append([]Word{{Text: "python"}}, args.Operands...)
			}
			l.execPackage(args.Operands)
		}
	case "poetry", "pipenv", "pdm", "hatch", "rye", "pixi", "conda", "mamba", "micromamba", "railway",
		"bundle", "asdf", "rbenv", "pyenv", "composer", "volta", "fnm":
		const valued = "-C --directory -n --name -p --prefix -e --environment -s --service --cwd --node --using"
		if args := SplitLeading(words, valued); listed(args.Operand(0), "run exec") {
			l.chdir(args, "-C", "--directory")
			l.exec(SplitLeading(args.after(1), valued).Operands)
		}
	default:
		if strings.TrimRight(name, "0123456789.") != "python" && name != "py" {
			return false
		}
		l.pythonModule(words)
	}
	return true
}

func (l *launch) npx(words []Word) {
	args := SplitLeading(words, npmValued)
	if code, ok := args.Value("-c", "--call"); ok {
		l.code(l.marked(code))
	} else {
		l.execPackage(args.Operands)
	}
}

// yarn follows Yarn, pnpm and Bun, which take any word that is not their own for a program.
func (l *launch) yarn(words []Word) {
	const own = "add install i remove rm uninstall un update up upgrade link ln unlink create init global " +
		"why list ls info view outdated audit publish pack version config set cache store prune dedupe " +
		"import rebuild patch env test start build help workspaces pm"
	args := SplitLeading(words, yarnValued)
	l.chdir(args, "-C", "--dir", "--cwd")
	if args.Operand(0) == "workspace" {
		args.Operands = args.after(2)
	}
	switch verb := args.Operand(0); {
	case listed(verb, "exec dlx x run"):
		l.execPackage(SplitLeading(args.after(1), "-p "+yarnValued).Operands)
	case !listed(verb, own) && !args.Has("-e", "--eval", "-p", "--print"):
		l.exec(args.Operands)
	}
}

// execPackage launches the program that a package such as prisma@6 or ruff==0.5 is named for.
func (l *launch) execPackage(words []Word) {
	if len(words) == 0 {
		return
	}
	program := words[0]
	if at := strings.LastIndexByte(program.Text, '@'); at > 0 && program.Known() {
		program.Text = program.Text[:at]
	} else if program.Known() {
		program.Text, _, _ = strings.Cut(program.Text, "==")
	}
	// npm exec prisma -- migrate passes on what follows the dashes.
	args := words[1:]
	if len(args) > 0 && args[0].Text == "--" {
		args = args[1:]
	}
	l.exec(append([]Word{program}, args...))
}

// pythonModule follows python -m. The interpreter's own flags end with -m or -c.
func (l *launch) pythonModule(words []Word) {
	for len(words) > 0 && len(words[0].Text) > 1 && words[0].Text[0] == '-' {
		var args Arguments
		words = args.takeFlag(words[0], words[1:], "-m -c -W -X --check-hash-based-pycs")
		if module, ok := args.Value("-m"); ok {
			l.exec(append([]Word{module}, words...))
		}
		if args.Has("-m", "-c") {
			return
		}
	}
}
