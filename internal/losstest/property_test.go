package losstest

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	seed  = flag.String("seed", "1", "the seed of the generated lines")
	lines = flag.String("lines", "120", "how many lines to generate")
)

// grammar gives the ways to fill each <NAME>.
var grammar = map[string][]string{
	"LINE": {"<STEP>", "<STEP> <THEN> <STEP>", "<STEP> <THEN> <STEP>", "<STEP> <THEN> <STEP> <THEN> <STEP>"},
	"THEN": {"&&", "&&", ";", "||"},
	"STEP": {
		"<FILES>", "<FILES>", "<FILES>", "<GIT>", "<GIT>", "<PICK>", "cd <DIR>", "(cd <DIR>; <FILES>)", "[ -e <PATH> ]",
		"if [ ! -f <FILE> ]; then <FILES>; fi", "sh -c '<FILES>'",
	},
	"FILES": {
		"rm <PATH>", "rm -rf <PATH>", "rm -rf <PATH> <PATH>", "mv <PATH> <PATH>", "mv <PATH> <PATH>", "mv -n <PATH> <PATH>",
		"mv <PATH> <DIR>/", "cp <PATH> <PATH>", "cp -r <PATH> <PATH>", "cp -a <DIR>/. <DIR>", "echo x > <FILE>",
		"echo x >> <FILE>", "ln -s <PATH> <NEW>", "ln -sf <FILE> <FILE>", "ln <FILE> <NEW>", "mkdir -p <DIR>",
		"truncate -s 0 <FILE>", "sort -o <FILE> <FILE>", "rsync -a <DIR>/ <DIR>/", "rsync -a --delete <DIR>/ <DIR>/",
		"tar cf - -C <DIR> . | tar xf - -C <DIR>", "gzip -f <FILE>", "install -m 644 <FILE> <PATH>",
	},
	"PICK": {
		"find <DIR> <TEST> -delete", "find <DIR> <TEST> -exec rm -rf {} +", "find <DIR> <TEST> | xargs rm -f",
		"find <DIR> <TEST> -exec mv {} <DIR> \\;", "ls <DIR> | grep -v a | xargs -I{} rm -rf <DIR>/{}",
		`for f in <GLOB>; do mv "$f" <PATH>; done`, `for f in <GLOB>; do mv "$f" "${f%.*}.old"; done`,
		`for f in <GLOB>; do cp <FILE> "$f"; done`, "git ls-files -o --exclude-standard <DIR> | xargs rm -f",
		"git diff --name-only | head -1 | xargs git checkout --", "ls -d <GLOB> | sed s/x/x/ | xargs rm -rf",
	},
	"TEST": {
		"-name '*.ts'", "-type f", "! -name '*.png' -type f", "-name 'a.*' -o -name '*.py'", "-maxdepth 1 -type f",
		`\( -name '*.png' -o -name 'n*' \)`, "-name feature -prune -o -type f", "-mindepth 2", "-newer README.md -type f",
	},
	"GIT": {
		"git reset --hard", "git reset --hard other", "git reset", "git checkout -- <PATH>", "git checkout HEAD -- <PATH>",
		"git checkout other -- <PATH>", "git checkout -f main", "git restore <PATH>", "git restore -SW <PATH>",
		"git restore --staged <PATH>", "git clean -fd", "git clean -fdx <PATH>", "git clean -ffdX", "git rm -rf <PATH>",
		"git rm --cached <FILE>", "git mv -f <FILE> <FILE>", "git stash", "git stash -u", "git stash push -- <PATH>",
		"git stash pop", "git stash apply", "git stash drop", "git add -A", "git add <PATH>", "git commit -qm a",
		"git commit -qam a",
	},
	"PATH": {"<FILE>", "<FILE>", "<DIR>", "<DIR>", "<GLOB>", "<NEW>"},
	"FILE": {
		"README.md", "src/index.ts", "src/util.ts", "src/feature/new.ts", "scratch.py", ".env", "dev.db", "renders/a.png",
		"index.ts", "<NEW>", "../Documents/notes.txt",
	},
	"DIR":  {".", "src", "src/feature", "lib", "renders", "packages/web", "uploads", "vendor", "dist", "<NEW>", "/tmp"},
	"GLOB": {"src/*", "renders/*.png", "*/*.ts", "*.py", "<NEW>/*"},
	"NEW":  {"new", "new", "docs/new"},
}

var placeholder = regexp.MustCompile(`<[A-Z]+>`)

func generate(random *rand.Rand, grammar map[string][]string, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		ways := grammar[strings.Trim(name, "<>")]
		return generate(random, grammar, ways[random.IntN(len(ways))])
	})
}

func TestWhateverPassesLosesNothing(t *testing.T) {
	if inSandbox(t) {
		newWorld(t).tryGenerated(grammar, 1)
	}
}

// tryGenerated tries a share of the lines that are asked for: one in every so many.
func (w *world) tryGenerated(grammar map[string][]string, every int) {
	t := w.t
	number, err := strconv.ParseUint(*seed, 10, 64)
	check(t, err)
	count, err := strconv.Atoi(*lines)
	check(t, err)
	count /= every
	random := rand.New(rand.NewPCG(number, 0))
	undone := 0
	for range count {
		line := generate(random, grammar, "<LINE>")
		result := w.try("dirty", "", line)
		if len(result.stillLost) > 0 {
			t.Errorf("%s\n%s, and lost %s", line, result.verdict, result.stillLost)
		} else if len(result.lost) > 0 && !result.stopped() {
			undone++
		}
	}
	t.Logf("%d of %d lines passed, destroyed work and were undone", undone, count)
	if undone < count/10 {
		t.Error("that is too few to show anything")
	}
}
