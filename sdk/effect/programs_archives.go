package effect

import (
	"context"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rba/rba/sdk/shell"
)

// archivers pack, unpack and compress.
var archivers = []program{
	{Program: shell.Program{Names: []string{"tar", "gtar", "bsdtar"}, Like: &tarFlags}, acts: tarActs, carries: true},
	{
		Program: shell.Program{Names: []string{"unzip"}, Valued: []string{"-d", "-P"}},
		dryRun:  []string{"-l", "-t", "-v", "-p", "-c", "-Z"}, acts: unzipActs,
	},
	{Program: shell.Program{Names: []string{"7z", "7za", "7zz"}}, acts: sevenZipActs, carries: true},
	{
		Program: shell.Program{Names: []string{"zip"}, Valued: []string{"-P", "-b"}, Final: []string{"-x"}},
		acts:    zipActs, carries: true,
	},
	{
		Program: shell.Program{
			Names:  []string{"gzip", "gunzip", "pigz", "bzip2", "bunzip2", "xz", "unxz"},
			Valued: []string{"-S", "--suffix"},
		},
		dryRun: []string{"-t", "--test", "-l", "--list"}, acts: compressorActs,
	},
}

var tarFlags = shell.Program{
	Style: shell.Shortened,
	Valued: []string{"-f", "--file", "-C", "--directory", "-T", "--files-from", "-X", "--exclude-from", "--exclude", "-I",
		"--strip-components", "--transform", "-b"},
	Switches: []string{"--extract", "--create", "--get", "--to-stdout", "--keep-old-files", "--skip-old-files"},
}

// tarArguments also reads the old form, tar xzf a.tgz, whose letters take the next words in turn.
func tarArguments(words []shell.Word) shell.Arguments {
	if len(words) == 0 || strings.HasPrefix(words[0].Text, "-") {
		return tarFlags.Split(words)
	}
	var flags []shell.Word
	rest := words[1:]
	for _, letter := range words[0].Text {
		flag := "-" + string(letter)
		flags = append(flags, plain(flag))
		if slices.Contains(tarFlags.Valued, flag) && len(rest) > 0 {
			flags, rest = append(flags, rest[0]), rest[1:]
		}
	}
	return tarFlags.Split(append(flags, rest...))
}

func tarActs(s *step) {
	s.args = tarArguments(s.c.Args)
	name, _ := s.args.Value("-f", "--file")
	dir, _ := s.args.Value("-C", "--directory")
	if s.args.Has("-x", "--extract", "--get") && !s.args.Has("-O", "--to-stdout") {
		value, _ := s.args.Value("--strip-components")
		stripped, _ := strconv.Atoi(value.Text)
		a := archive{lister: []string{"tar", "-tf"}, stripped: stripped, keeps: s.args.Has("-k", "--keep-old-files")}
		a.keeps = a.keeps || s.args.Has("--skip-old-files")
		if s.args.Has("--transform", "-P", "-s") {
			name = shell.Word{}
		}
		s.unpack(a, name, dir)
		return
	}
	if !s.args.Has("-c", "--create", "-r", "--append", "-u", "--update") {
		return
	}
	var members []shell.Word
	for _, operand := range s.args.Operands {
		members = append(members, inFolder(dir, operand))
	}
	s.pack(members, name, s.args.Has("--remove-files"))
	if s.args.Has("-c", "--create") {
		s.overwriteNamed(name)
	} else {
		s.editNamed(name)
	}
}

func unzipActs(s *step) {
	if len(s.args.Operands) == 0 {
		return
	}
	dir, _ := s.args.Value("-d")
	// Without -o it asks, and takes the end of its input for a no.
	keeps := !s.args.Has("-o") && s.c.Stdin.Text == ""
	s.unpack(archive{lister: []string{"unzip", "-Z1"}, keeps: keeps, flat: s.args.Has("-j")}, s.args.Operands[0], dir)
}

// sevenZipActs takes an archive to hold any file, since its names are not asked for.
func sevenZipActs(s *step) {
	switch verb := s.args.Operand(0); {
	case len(s.args.Operands) < 2:
	case verb == "a":
		s.pack(s.args.Operands[2:], s.args.Operands[1], hasWord(s.c.Args, "-sdel"))
		s.editNamed(s.args.Operands[1])
	case (verb == "x" || verb == "e") && !hasWord(s.c.Args, "-so"):
		dir := shell.Word{}
		for _, arg := range s.c.Args {
			if folder, ok := arg.CutPrefix("-o"); ok {
				dir = folder
			}
		}
		s.unpack(archive{keeps: !hasWord(s.c.Args, "-y", "-aoa")}, shell.Word{}, dir)
	}
}

func zipActs(s *step) {
	if len(s.args.Operands) > 1 {
		s.pack(s.args.Operands[1:], s.args.Operands[0], s.args.Has("-m", "--move"))
		s.editNamed(s.args.Operands[0])
	}
}

func (s *step) editNamed(name shell.Word) {
	if name.Text == "-" {
		return
	}
	for _, t := range s.targets(s.c, name) {
		s.edit(t, nil)
	}
}

func (s *step) pack(members []shell.Word, archive shell.Word, removes bool) {
	prints := func() bool { return archive.Text == "" || archive.Text == "-" }
	for _, t := range s.allTargets(s.c, members) {
		s.read(t, true, prints)
		if removes {
			s.remove(t, true)
		}
	}
}

// An archive is one that is unpacked.
type archive struct {
	system
	// lister is a command that prints its names.
	lister []string
	// stripped is how many folders are cut from each name, and flat cuts them all.
	stripped    int
	flat, keeps bool
}

func (s *step) unpack(a archive, name, dir shell.Word) {
	a.system = s.system
	origin := ""
	if found := s.targets(s.c, name); len(found) == 1 && found[0].pick == nil && !found[0].remote {
		if n := s.tree.find(found[0].path, true).node(); n.form == file && n.content == nil {
			origin = n.origin
		}
	}
	for _, t := range s.targets(s.c, inFolder(dir, plain("."))) {
		s.makeFolder(t)
		if t.pick == nil {
			t.pick = a.members(origin)
		} else {
			t.pick = anyFile()
		}
		c, ok := s.newChange(Overwrite, t, true)
		if !ok || s.namesNothing(t) {
			continue
		}
		if a.keeps {
			c.Kind = Create
			s.record(c.Effect)
		} else {
			s.replace(c, nil)
		}
	}
}

// maxUnpacking is how long the names of an archive are waited for.
const maxUnpacking = 2 * time.Second

// members picks the files that an archive on the disk has. Until they are loaded, it may have any.
func (a archive) members(file string) *pick {
	var names map[string]bool
	var once sync.Once
	return &pick{
		load: func(ctx context.Context) bool {
			once.Do(func() { names = a.list(ctx, file) })
			return names != nil
		},
		match: func(below string, isFolder bool) answer {
			if names == nil {
				return maybe
			}
			return answerOf(names[a.key(below)] && !isFolder)
		},
	}
}

func (a archive) list(ctx context.Context, file string) map[string]bool {
	if file == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, maxUnpacking)
	defer cancel()
	lister := exec.CommandContext(ctx, a.lister[0], append(slices.Clip(a.lister[1:]), file)...)
	lister.WaitDelay = 100 * time.Millisecond
	out, err := lister.Output()
	if err != nil || strings.ContainsAny(string(out), `\?^`) { // that is how odd names are printed
		return nil
	}
	names := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.Trim(line, "/\r\n"), "/")
		if a.flat {
			a.stripped = len(parts) - 1
		}
		names[a.key(path.Join(parts[min(max(a.stripped, 0), len(parts)):]...))] = true
	}
	return names
}

// compressorActs takes compressing for a move to another name, since it can be undone.
func compressorActs(s *step) {
	ending := ".gz"
	if name := s.c.Name(); strings.HasSuffix(name, "zip2") {
		ending = ".bz2"
	} else if strings.HasSuffix(name, "xz") {
		ending = ".xz"
	}
	expands := strings.Contains(s.c.Name(), "un") || s.args.Has("-d", "--decompress")
	how := transfer{moves: !s.args.Has("-k", "--keep"), onto: true, keeps: !s.args.Has("-f", "--force"), partial: true}
	for _, t := range s.eachOf(s.allTargets(s.c, s.args.Operands), false) {
		if s.args.Has("-c", "--stdout") || t.pick != nil || s.mayBeFolder(t) {
			s.read(t, false, func() bool { return s.args.Has("-c", "--stdout") })
			continue
		}
		result := target{path: t.path + ending, remote: t.remote}
		if expands {
			result.path = strings.TrimSuffix(t.path, path.Ext(t.path))
		}
		s.transfer(how, []target{t}, []target{result})
	}
}
