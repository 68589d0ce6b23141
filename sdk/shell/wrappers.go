package shell

import "slices"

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
	case "tmux":
		if args := SplitLeading(words, "-L -S -f"); listed(args.Operand(0), "new new-session new-window split-window send-keys") {
			command := SplitLeading(args.after(1), "-s -n -c -t -x -y -e").Operands
			l.code(l.joined(slices.DeleteFunc(slices.Clone(command), func(w Word) bool { return listed(w.Text, "Enter C-m") })))
		}
	case "screen":
		l.exec(SplitLeading(words, "-S -c -t").Operands)
	case "git":
		l.git(words)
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
		if command := afterDashes(words); command != nil {
			l.exec(command)
		} else if code, ok := Split(words, "--command").Value("--command"); ok {
			l.code(l.marked(code))
		}
	default:
		return false
	}
	return true
}

// plainWrapper describes a program whose arguments are flags, some operands, then a command.
func plainWrapper(name string) (valued string, operands int, ok bool) {
	switch name {
	case "nohup", "setsid", "chronic", "unbuffer", "busybox", "noglob", "nocorrect", "corepack", "winpty", "pkexec", "shx", "arch":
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

// git follows the subcommands that run a command for each submodule or commit.
func (l *launch) git(words []Word) {
	args := SplitLeading(words, "-C -c")
	l.chdir(args, "-C")
	switch verb, rest := args.Operand(0), SplitLeading(args.after(1), ""); {
	case verb == "submodule" && rest.Operand(0) == "foreach":
		l.dir = concat(l.dir, l.word(field{text: "/" + l.unknown("$sm_path")}))
		l.code(l.joined(SplitLeading(rest.after(1), "").Operands))
	case verb == "bisect" && rest.Operand(0) == "run":
		l.exec(rest.after(1))
	case verb == "rebase":
		for _, code := range Split(args.after(1), "-x --exec").Values("-x", "--exec") {
			l.code(l.marked(code))
		}
	}
}
