package shell

import (
	"cmp"
	"slices"
	"strings"
)

// repeaters run a command for each item of their input.
var repeaters = Programs{
	{
		Names: []string{"xargs", "gxargs"}, Style: Leading | Shortened,
		Valued: []string{"-a", "--arg-file", "-d", "--delimiter", "-E", "-I", "-J", "-L", "-n", "--max-args", "-P",
			"--max-procs", "-R", "-S", "-s", "--max-chars", "--process-slot-var"},
		Attached: []string{"-e", "--eof", "-i", "--replace", "-l", "--max-lines"},
		Switches: []string{"--null", "--no-run-if-empty"},
		launcher: &launcher{read: xargsLaunches},
	},
	{
		Names: []string{"parallel", "env_parallel"}, Style: Leading | Shortened,
		Valued: []string{"-a", "--arg-file", "--arg-sep", "--arg-file-sep", "--basefile", "--bf", "--block",
			"--block-size", "-C", "--colsep", "-d", "--delimiter", "--delay", "-E", "--env", "--filter", "--halt",
			"--halt-on-error", "--header", "-I", "-J", "--profile", "-j", "--jobs", "--joblog", "-L", "--limit", "--load",
			"--memfree", "--memsuspend", "-N", "--max-replace-args", "-n", "--max-args", "--nice", "-P", "--max-procs",
			"--recend", "--recstart", "--results", "--retries", "--return", "--rpl", "-S", "--sshlogin", "--sshloginfile",
			"--slf", "--ssh", "--sshdelay", "-s", "--max-chars", "--tagstring", "--tag-string", "--termseq", "--timeout",
			"--tmpdir", "--transferfile", "--trc", "--trim", "--workdir", "--wd"},
		Attached: []string{"-i", "--replace"},
		Switches: []string{"--dry-run", "--dryrun", "--quote", "--pipe", "--tag", "--transfer", "--link", "--null"},
		launcher: &launcher{read: parallelLaunches, unless: []string{"--dry-run", "--dryrun"}},
	},
	{Names: []string{"find", "gfind"}, Style: OneDash, launcher: &launcher{read: findLaunches}},
	{
		Names: []string{"fd", "fdfind"},
		Valued: []string{"-c", "--color", "-d", "--max-depth", "--min-depth", "--exact-depth", "-E", "--exclude", "-e",
			"--extension", "-j", "--threads", "-o", "--owner", "-S", "--size", "-t", "--type", "--and", "--base-directory",
			"--batch-size", "--changed-before", "--changed-within", "--newer", "--older", "--format", "--ignore-file",
			"--max-results", "--path-separator", "--search-path"},
		Final:    []string{"-x", "--exec", "-X", "--exec-batch"},
		launcher: &launcher{read: fdLaunches},
	},
}

func xargsLaunches(_ *Command, args Arguments) []Launch {
	each := &repetition{separators: " \t\n"}
	placeholder, replaces := args.Value("-I", "-J", "-i", "--replace")
	if replaces {
		each.placeholder = cmp.Or(placeholder.Text, "{}")
	}
	if replaces || args.Has("-0", "--null", "-d", "--delimiter") {
		each.separators = "\n\x00"
	}
	return Launch{each: each}.running(args.Operands)
}

func findLaunches(c *Command, _ Arguments) []Launch {
	var launches []Launch
	for words := c.Args; ; {
		action := indexOf(words, "-exec", "-execdir", "-ok", "-okdir")
		if action == len(words) {
			return launches
		}
		l := Launch{each: &repetition{placeholder: "{}"}}
		if strings.HasSuffix(words[action].Text, "dir") {
			l.Dirs = []Word{unknownWord("$(dirname {})")}
		}
		words = words[action+1:]
		end := indexOf(words, ";", "+")
		launches, words = append(launches, l.running(words[:end:end])...), words[end:]
	}
}

func fdLaunches(c *Command, _ Arguments) []Launch {
	start := min(indexOf(c.Args, "-x", "--exec", "-X", "--exec-batch")+1, len(c.Args))
	command := c.Args[start:]
	command = slices.Clip(command[:indexOf(command, ";")])
	each := &repetition{}
	if slices.ContainsFunc(command, func(w Word) bool { return strings.Contains(w.Text, "{}") }) {
		each.placeholder = "{}"
	}
	return Launch{each: each}.running(command)
}
