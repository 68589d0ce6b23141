package effect

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// writers delete, make or overwrite the files that they are given.
var writers = []program{
	{
		Program: shell.Program{
			Names: []string{"rm", "grm", "unlink", "srm"}, Style: shell.Shortened, Switches: []string{"--recursive"},
		},
		operands: deleted, recursive: []string{"-r", "-R", "--recursive"},
	},
	{
		Program:  shell.Program{Names: []string{"shred"}, Valued: []string{"-n", "--iterations", "-s", "--size"}},
		operands: overwritten,
	},
	{
		Program: shell.Program{Names: []string{"rimraf", "del-cli", "premove"}},
		dryRun:  []string{"--dry-run"}, acts: deletesGlobs,
	},
	{Program: shell.Program{Names: []string{"find", "gfind"}}, acts: findActs},
	{Program: shell.Program{Names: []string{"git"}}, acts: gitActs},
	{
		Program: shell.Program{
			Names: []string{"truncate"}, Style: shell.Shortened, Valued: []string{"-s", "--size", "-r", "--reference"},
		},
		operands: overwritten,
	},
	{
		Program: shell.Program{Names: []string{"tee", "sponge"}, Style: shell.Shortened, Switches: []string{"--append"}},
		acts:    teeActs,
	},
	{Program: shell.Program{Names: []string{"dd"}}, acts: ddActs, carries: true},
	{Program: shell.Program{Names: []string{"touch"}, Valued: []string{"-d", "-t", "-r", "--date"}}, acts: touchActs},
	{Program: shell.Program{Names: []string{"mkdir"}, Valued: []string{"-m", "--mode"}}, acts: makesFolders},
	{
		Program: shell.Program{
			Names: []string{"chmod", "chown", "chgrp"}, Style: shell.Shortened, Switches: []string{"--recursive"},
		},
		// A mode such as -x looks like a flag.
		operands: modeChanged, script: []string{"--reference", "-r", "-w", "-x"}, recursive: []string{"-R", "--recursive"},
	},
	{
		Program: shell.Program{
			Names: []string{"patch"}, Valued: []string{"-p", "-i", "--input", "-d", "--directory", "-o", "--output", "-F"},
		},
		outputs: []string{"-o", "--output"}, dryRun: []string{"--dry-run"}, acts: patchActs,
	},
	{Program: shell.Program{Names: []string{"apply_patch", "applypatch"}}, acts: agentPatchActs},
	{
		Program: shell.Program{Names: []string{"ssh-keygen"}, Valued: []string{"-t", "-b", "-C", "-f", "-N"}},
		acts:    keygenActs,
	},
	{
		Program: shell.Program{Names: []string{"openssl"}, Style: shell.OneDash, Valued: []string{"-out", "-keyout"}},
		outputs: []string{"-out", "-keyout"},
	},
	{
		Program: shell.Program{Names: []string{"pg_dump", "pg_dumpall"}, Valued: []string{"-f", "--file"}},
		outputs: []string{"-f", "--file"},
	},
	{
		Program: shell.Program{Names: []string{"pandoc", "gpg", "age", "sops"}, Valued: []string{"-o", "--output"}},
		outputs: []string{"-o", "--output"},
	},
	{
		Program: shell.Program{Names: []string{"mysqldump", "mariadb-dump"}, Valued: []string{"-r", "--result-file"}},
		outputs: []string{"-r", "--result-file"},
	},
	{
		Program: shell.Program{Names: []string{"cc", "c++", "gcc", "g++", "clang", "clang++"}, Valued: []string{"-o"}},
		acts:    compilerActs,
	},
	{Program: shell.Program{Names: []string{"json.tool"}, Valued: []string{"--indent"}}, acts: overwritesSecond},
	{
		Program: shell.Program{Names: []string{"zipfile", "tarfile"}, Valued: []string{"-c", "--create"}},
		outputs: []string{"-c", "--create"},
	},
	{
		Program: shell.Program{Names: []string{"venv", "virtualenv"}, Valued: []string{"--prompt", "-p", "--python"}},
		acts:    clearsEnvironment,
	},
	{
		Program: shell.Program{
			Names:  []string{"vercel", "vc"},
			Valued: []string{"--environment", "--git-branch", "-t", "--token", "-S", "--scope", "--cwd"},
		},
		acts: vercelActs,
	},
}

// sourceEndings are those of the files that no compiler is meant to write.
var sourceEndings = []string{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".m", ".mm"}

// compilerActs catches the slip gcc -o main.c. Any other output is made again by the next build.
func compilerActs(s *step) {
	if output, ok := s.args.Value("-o"); ok && slices.Contains(sourceEndings, path.Ext(output.Text)) {
		s.overwriteNamed(output)
	}
}

// awkActs finds the files that a program names as in print > "file".
func awkActs(s *step) {
	if s.args.Has("-f") {
		return
	}
	for statement := range strings.FieldsFuncSeq(s.args.Operand(0), isEndOfAwkStatement) {
		before, target, redirects := strings.Cut(statement, ">")
		file, err := strconv.Unquote(strings.TrimSpace(target))
		if redirects && err == nil && strings.Contains(before, "print") {
			s.overwriteNamed(plain(file))
		}
	}
}

func isEndOfAwkStatement(r rune) bool { return strings.ContainsRune("{};\n", r) }

// writtenBySed returns the file of a script that is one w command, after any address.
func writtenBySed(script string) (file string, ok bool) {
	if rest, isPattern := strings.CutPrefix(script, "/"); isPattern {
		_, script, _ = strings.Cut(rest, "/")
	}
	return strings.CutPrefix(strings.TrimLeft(script, "0123456789,$ "), "w ")
}

// clearsEnvironment knows that --clear empties the folder whether or not it is a virtual environment.
func clearsEnvironment(s *step) {
	if !s.args.Has("--clear") {
		return
	}
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		s.remove(t, true)
	}
}

// vercelActs follows vercel env pull, which replaces a dotenv file with the hosted settings.
func vercelActs(s *step) {
	if s.args.Operand(0) != "env" || s.args.Operand(1) != "pull" {
		return
	}
	file := plain(".env.local")
	if len(s.args.Operands) > 2 {
		file = s.args.Operands[2]
	}
	dir, _ := s.args.Value("--cwd")
	s.overwriteNamed(inFolder(dir, file))
}

// deletesGlobs is for the programs that match a quoted glob themselves.
func deletesGlobs(s *step) {
	for _, operand := range s.args.Operands {
		operand.Glob = true
		for _, t := range s.targets(s.c, operand) {
			s.remove(t, true)
		}
	}
}

func teeActs(s *step) {
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		if s.args.Has("-a", "--append") {
			s.appendTo(t, s.c.Stdin)
		} else {
			s.overwriteWith(t, s.c.Stdin)
		}
	}
}

func ddActs(s *step) {
	for _, arg := range s.c.Args {
		if input, ok := arg.CutPrefix("if="); ok {
			for _, t := range s.targets(s.c, input) {
				s.read(t, false, func() bool { return !slices.ContainsFunc(s.c.Args, isOutputOfDd) })
			}
		} else if output, ok := arg.CutPrefix("of="); ok {
			s.overwriteNamed(output)
		}
	}
}

func isOutputOfDd(arg shell.Word) bool { return strings.HasPrefix(arg.Text, "of=") }

func touchActs(s *step) {
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		if t.pick == nil && !t.remote && s.tree.find(t.path, true).node().form == absent && !s.args.Has("-c") {
			s.appendTo(t, shell.Word{})
		}
	}
}

func makesFolders(s *step) {
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		s.makeFolder(t)
	}
}

// patchActs takes a patch to edit, except that one in reverse takes changes back.
func patchActs(s *step) {
	dir, _ := s.args.Value("-d", "--directory")
	if len(s.args.Operands) > 0 {
		for _, t := range s.targets(s.c, inFolder(dir, s.args.Operands[0])) {
			s.edit(t, nil)
		}
	}
	if s.args.Has("-R", "--reverse") {
		s.reversePatch()
	} else if len(s.args.Operands) == 0 && !s.args.Has("-o", "--output") {
		s.applyPatch(dir, s.args.Values("-i", "--input"))
	}
}

// keygenActs knows that ssh-keygen asks before it replaces a key, unless the answer is piped in.
func keygenActs(s *step) {
	agrees := strings.HasPrefix(s.c.Stdin.Text, "y") || strings.HasPrefix(s.c.Stdin.Text, "$(yes)")
	if key, ok := s.args.Value("-f"); ok && agrees && s.args.Has("-t") {
		s.overwriteNamed(key)
	}
}
