package shell

import (
	"slices"
	"strings"
)

// shells holds the shells, and the builtins and utilities whose flags the reader needs.
var shells = Programs{
	{
		Names: []string{"sh", "bash", "zsh", "dash", "ash", "ksh", "mksh", "fish", "csh", "tcsh", "$SHELL"},
		Style: Leading, Like: &shellFlags, launcher: &launcher{read: shellLaunches},
	},
	{Names: []string{"eval"}, Style: Leading, launcher: &launcher{operands: asCode, sameShell: true}},
	{Names: []string{"source", "."}, Style: Leading, launcher: &launcher{read: sourceLaunches}},
	{
		Names: []string{"command", "builtin"}, Style: Leading,
		launcher: &launcher{operands: asCommand, sameShell: true, unless: []string{"-v", "-V"}},
	},
	{Names: []string{"exec"}, Style: Leading, Valued: []string{"-a"}, launcher: &launcher{operands: asCommand}},
	{Names: []string{"cd", "pushd", "popd", "trap"}, Style: Leading},
	{Names: []string{"read"}, Style: Leading, Valued: []string{"-d", "-i", "-n", "-N", "-p", "-t", "-u"}},
	{Names: []string{"mapfile", "readarray"}, Style: Leading, Valued: []string{"-C", "-c", "-d", "-n", "-O", "-s", "-u"}},
	{Names: []string{"set"}, Style: Leading, Valued: []string{"-o"}},
	{Names: []string{"printf"}, Style: Leading, Valued: []string{"-v"}},
	{Names: []string{"mktemp"}, Style: Shortened, Valued: []string{"-p", "--suffix"}, Attached: []string{"--tmpdir"}},
}

var shellFlags = Program{Style: Leading, Valued: []string{"-o", "-O", "--rcfile", "--init-file"}}

func shellLaunches(c *Command, _ Arguments) []Launch {
	words := c.Args
	for len(words) > 0 && strings.HasPrefix(words[0].Text, "+") {
		words = words[1:]
	}
	args := shellFlags.Split(words)
	l := Launch{strict: args.Has("-u")}
	switch {
	case args.Has("-n", "--version", "--help"):
		return nil
	case args.Has("-c") && len(args.Operands) > 0:
		l.Code, l.Args = args.Operands[:1], args.after(1)
	case args.Has("-s") || len(args.Operands) == 0:
		l.Script.Text, l.Args = "-", slices.Concat([]Word{c.Program}, args.Operands)
	default:
		l.Script, l.Args = args.Operands[0], args.Operands
	}
	return []Launch{l}
}

func sourceLaunches(_ *Command, args Arguments) []Launch {
	if len(args.Operands) == 0 {
		return nil
	}
	return []Launch{{Script: args.Operands[0], sameShell: true}}
}

// wrappers run another program on this machine, in some changed way.
var wrappers = Programs{
	{
		Names: []string{"nohup", "setsid", "chronic", "unbuffer", "busybox", "noglob", "nocorrect", "corepack", "winpty",
			"shx", "arch", "spring"},
		Style: Leading, launcher: &launcher{operands: asCommand},
	},
	{Names: []string{"pkexec"}, Style: Leading, Valued: []string{"--user"}, launcher: &launcher{operands: asCommand}},
	{
		Names: []string{"nice"}, Style: Leading | Shortened, Valued: []string{"-n", "--adjustment"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"ionice"}, Style: Leading | Shortened, Valued: []string{"-c", "--class", "-n", "--classdata"},
		launcher: &launcher{operands: asCommand, unless: []string{"-p", "-P", "-u"}},
	},
	{
		Names: []string{"time", "gtime"}, Style: Leading | Shortened, Valued: []string{"-f", "--format", "-o", "--output"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"timeout", "gtimeout"}, Style: Leading | Shortened,
		Valued:   []string{"-k", "--kill-after", "-s", "--signal"},
		launcher: &launcher{operands: asCommand, skip: 1},
	},
	{
		Names: []string{"stdbuf"}, Style: Leading | Shortened,
		Valued:   []string{"-i", "--input", "-o", "--output", "-e", "--error"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"caffeinate"}, Style: Leading, Valued: []string{"-t", "-w"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"strace", "ltrace"}, Style: Leading,
		Valued:   []string{"-a", "-e", "-E", "-o", "--output", "-p", "-P", "-s", "-u"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"xvfb-run"}, Style: Leading,
		Valued: []string{"-e", "--error-file", "-f", "--auth-file", "-n", "--server-num", "-p", "--xauth-protocol", "-s",
			"--server-args", "-w", "--wait"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"sshpass"}, Style: Leading, Valued: []string{"-p", "-f", "-d", "-P"},
		launcher: &launcher{operands: asCommand},
	},
	{
		Names: []string{"taskset", "chrt", "gosu", "su-exec", "run-as"}, Style: Leading,
		launcher: &launcher{operands: asCommand, skip: 1, unless: []string{"-p", "--pid"}},
	},
	{
		Names: []string{"sudo", "doas"}, Style: Leading | Shortened,
		Valued: []string{"-C", "--close-from", "-D", "--chdir", "-g", "--group", "-h", "--host", "-p", "--prompt", "-R",
			"--chroot", "-r", "--role", "-T", "--command-timeout", "-t", "--type", "-U", "--other-user", "-u", "--user"},
		Switches: []string{"--list", "--edit", "--shell", "--login"},
		launcher: &launcher{read: sudoLaunches, unless: []string{"-l", "--list", "-e", "--edit"}},
	},
	{
		Names: []string{"su", "runuser"}, Style: Shortened, Like: &suFlags,
		launcher: &launcher{read: suLaunches},
	},
	{
		Names: []string{"env", "genv", "cross-env"}, Style: Leading | Shortened,
		Valued:   []string{"-a", "--argv0", "-C", "--chdir", "-P", "-S", "--split-string", "-u", "--unset"},
		launcher: &launcher{read: envLaunches},
	},
	{
		Names: []string{"flock"}, Style: Leading | Shortened, OwnOperands: 1,
		Valued:   []string{"-c", "--command", "-E", "--conflict-exit-code", "-w", "--wait", "--timeout"},
		launcher: &launcher{operands: asCommand, skip: 1, code: []string{"-c", "--command"}},
	},
	{
		Names: []string{"watch"}, Style: Leading | Shortened, Valued: []string{"-n", "--interval", "-q", "--equexit"},
		launcher: &launcher{operands: asCode},
	},
	{
		Names: []string{"script", "nix-shell"}, Valued: []string{"-c", "--command", "--run"},
		launcher: &launcher{code: []string{"-c", "--command", "--run"}},
	},
	{
		Names: []string{"concurrently"},
		Valued: []string{"-c", "--prefix-colors", "-m", "--max-processes", "-n", "--names", "-p", "--prefix", "-s",
			"--success"},
		launcher: &launcher{operands: eachAsCode},
	},
	{
		Names: []string{"tmux"}, Style: Leading, Valued: []string{"-L", "-S", "-f"},
		Subcommands: Programs{{
			Names: []string{"new-session", "new", "new-window", "neww", "split-window", "splitw", "send-keys", "send"},
			Style: Leading, Valued: []string{"-c", "-e", "-n", "-s", "-t", "-x", "-y"},
			launcher: &launcher{read: tmuxLaunches},
		}},
	},
	{
		Names: []string{"screen"}, Style: Leading, Valued: []string{"-S", "-c", "-t"},
		launcher: &launcher{operands: asCommand},
	},
}

func sudoLaunches(_ *Command, args Arguments) []Launch {
	how := launcher{operands: asCommand, dir: []string{"-D", "--chdir"}, assigns: true}
	how.interactive = args.Has("-s", "--shell", "-i", "--login")
	return how.launches(args)
}

var suFlags = Program{
	Style:  Leading,
	Valued: []string{"-c", "--command", "-g", "--group", "-G", "--supp-group", "-s", "--shell", "-u", "--user"},
}

func suLaunches(c *Command, args Arguments) []Launch {
	if leading := suFlags.Split(c.Args); leading.Has("-u", "--user") {
		return Launch{}.running(leading.Operands)
	}
	if code := args.Values("-c", "--command"); len(code) > 0 {
		return Launch{}.forEachCode(code)
	}
	return []Launch{{Script: Word{Text: "-"}}}
}

func envLaunches(_ *Command, args Arguments) []Launch {
	how := launcher{operands: asCommand, dir: []string{"-C", "--chdir"}, assigns: true}
	if args.Operand(0) == "-" {
		args.Operands = args.after(1)
	}
	if code := args.Values("-S", "--split-string"); len(code) > 0 {
		how.operands, how.assigns, args.Operands = asCode, false, append(code, args.Operands...)
	}
	return how.launches(args)
}

func tmuxLaunches(_ *Command, args Arguments) []Launch {
	isReturnKey := func(w Word) bool { return w.Text == "Enter" || w.Text == "C-m" }
	code := slices.DeleteFunc(slices.Clone(args.Operands), isReturnKey)
	if len(code) == 0 {
		return nil
	}
	return []Launch{{Code: code}}
}
