package shell

import "strings"

// wrapper follows a program that runs another on this machine, and reports whether name is one.
func (l *launch) wrapper(name string, words []Word) bool {
	if valued, operands, ok := plainWrapper(name); ok {
		l.exec(SplitLeading(words, valued).after(operands))
		return true
	}
	switch name {
	case "sudo", "doas":
		l.sudo(words)
	case "su", "runuser":
		l.su(words)
	case "env", "cross-env":
		args := SplitLeading(words, "-u --unset -C --chdir -S --split-string -P")
		l.chdir(args, "-C", "--chdir")
		if args.Operand(0) == "-" {
			args.Operands = args.after(1)
		}
		if code := args.Values("-S", "--split-string"); len(code) > 0 {
			l.code(l.joined(append(code, args.Operands...)))
		} else {
			l.exec(l.setenv(args.Operands))
		}
	case "flock":
		command := SplitLeading(words, "-w --wait --timeout -E --conflict-exit-code").after(1)
		if len(command) == 2 && listed(command[0].Text, "-c --command") {
			l.code(l.marked(command[1]))
		} else {
			l.exec(command)
		}
	case "watch":
		l.code(l.joined(SplitLeading(words, "-n --interval").Operands))
	case "script", "nix-shell":
		for _, code := range Split(words, "-c --command --run").Values("-c", "--command", "--run") {
			l.code(l.marked(code))
		}
	case "concurrently":
		for _, code := range Split(words, "-n --names -c --prefix-colors -p --prefix -s --success").Operands {
			l.code(l.marked(code))
		}
	case "nix":
		for i, word := range words {
			if listed(word.Text, "-c --command") {
				l.exec(words[i+1:])
				break
			}
		}
	case "direnv":
		if args := SplitLeading(words, ""); args.Operand(0) == "exec" {
			l.exec(args.after(2))
		}
	case "aws-vault", "op", "doppler", "infisical", "mise", "dotenvx", "chamber", "devbox":
		l.exec(afterDashes(words))
	default:
		return false
	}
	return true
}

// plainWrapper describes a program whose arguments are flags, some operands, then a command.
func plainWrapper(name string) (valued string, operands int, ok bool) {
	switch name {
	case "nohup", "setsid", "chronic", "unbuffer", "busybox", "noglob", "nocorrect", "corepack", "winpty", "pkexec":
		return "", 0, true
	case "exec":
		return "-a", 0, true
	case "nice":
		return "-n --adjustment", 0, true
	case "ionice":
		return "-c -n --class --classdata", 0, true
	case "time", "gtime":
		return "-f -o --format --output", 0, true
	case "stdbuf":
		return "-i -o -e", 0, true
	case "caffeinate":
		return "-t -w", 0, true
	case "strace", "ltrace":
		return "-e -o -p -s -u -E", 0, true
	case "xvfb-run":
		return "-s -n -e -f --server-args", 0, true
	case "sshpass":
		return "-p -f -d -P", 0, true
	case "dotenv", "dotenv-cli", "env-cmd":
		return "-e -f -v", 0, true
	case "timeout", "gtimeout":
		return "-k -s --kill-after --signal", 1, true
	case "taskset", "chrt", "gosu", "su-exec":
		return "", 1, true
	}
	return "", 0, false
}

func (l *launch) sudo(words []Word) {
	args := SplitLeading(words, "-u --user -g --group -h --host -p --prompt -C -D --chdir -R -T -U -r -t")
	if args.Has("-l", "--list", "-e", "--edit") {
		return
	}
	l.chdir(args, "-D", "--chdir")
	if command := l.setenv(args.Operands); len(command) == 0 && args.Has("-s", "-i", "--shell", "--login") {
		l.code(l.frame.stdin)
	} else {
		l.exec(command)
	}
}

func (l *launch) su(words []Word) {
	args := Split(words, "-c --command -s --shell -u --user -g --group")
	if args.Has("-u", "--user") {
		l.exec(SplitLeading(words, "-u --user -g --group").Operands)
	} else {
		l.codeOrStdin(args.Values("-c", "--command"))
	}
}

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

func (l *launch) pythonModule(words []Word) {
	for i, word := range words {
		if word.Text == "-m" {
			l.exec(words[i+1:])
		}
		if !strings.HasPrefix(word.Text, "-") || listed(word.Text, "- -m -c") {
			return
		}
	}
}
