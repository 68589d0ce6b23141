package shell

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func nested(open, inner, closing string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(closing, levels)
}

func TestLinesPastALimitAreRefused(t *testing.T) {
	var doublingFunctions strings.Builder
	for i := range 40 {
		fmt.Fprintf(&doublingFunctions, "f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	for name, line := range map[string]string{
		"subshells":           nested("( ", "x", " )", MaxDepth+1),
		"a million subshells": nested("( ", "x", " )", 1e6),
		"substitutions":       nested("$(", "x", ")", 1e6),
		"blocks":              nested("{ ", "x", "; }", 1e6),
		"defaults":            "x " + nested("${a:-", "b", "}", 1e6),
		"arithmetic":          "x $((" + nested("(", "1", ")", 1e6) + "))",
		"a long sum":          "x $((" + strings.Repeat("1+", 1e5) + "1))",
		"negations":           "[[ " + strings.Repeat("! ", 1e6) + "a ]]",
		"launchers":           strings.Repeat("sudo ", 1000) + "x",
		"evals":               `e='eval "$e"'; eval "$e"`,
		"traps":               `t='trap "$t" EXIT'; trap "$t" EXIT`,
		"braces":              "x " + strings.Repeat("{a,b}", 64),
		"nested braces":       "x " + nested("{a,", "b", "}", 1e5),
		"loops":               nested("for i in 1 2 3 4; do ", "x", "; done", 20),
		"loops that set":      nested("for i in 1 2 3 4; do ", "a=1", "; done", 20),
		"functions":           doublingFunctions.String() + "f0",
		"a doubling value":    "a=x;" + strings.Repeat("a=$a$a;", 64),
		"a doubling array":    "a=(x);" + strings.Repeat(`a=("${a[@]}" "${a[@]}");`, 64),
		"parallel's sources":  "parallel x" + strings.Repeat(" ::: a b c d", 30),
		"statements":          strings.Repeat("x;", 1e6),
		"one long list":       strings.Repeat("x&&", 3e6) + "x",
		"one long command":    strings.Repeat("x ", 5e6),
		"words after a <<":    "echo '<<A'\n" + strings.Repeat("x ", 5e6),
		"a document of names": "cat <<A\n" + strings.Repeat("$x\n", 1e6) + "A\n",
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := Parse(line, inProject); !errors.Is(err, ErrLimit) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestLargeLinesWithinTheLimitsAreRead(t *testing.T) {
	for name, line := range map[string]string{
		"a 10 MB here-document": "cat <<'EOF' | tee a | cat >b\n" + strings.Repeat("some (text) with $signs and `ticks`\n", 300_000) + "EOF\n",
		"one that expands":      "cat >a <<EOF\n" + strings.Repeat("a line of text that mentions $HOME, much as a template would\n", 170_000) + "EOF\n",
		"one in a substitution": "y \"$(cat <<-'A'\n" + strings.Repeat("a b c d\n", 200_000) + "\tA\n)\"\n",
		"one 10 MB word":        "y '" + strings.Repeat("QUJD", 2_500_000) + "'\n",
		"a long list":           strings.Repeat("y && ", 10_000),
		"a long pipeline":       strings.Repeat("y | ", 10_000),
		"many exports":          strings.Repeat("export A=1; y\n", 5_000),
		"nesting":               nested("( ", "y", " )", MaxDepth/2) + ";",
		"many broken lines":     strings.Repeat("y\n", 10) + strings.Repeat(")\n", maxSyntaxErrors),
	} {
		t.Run(name, func(t *testing.T) {
			script, err := Parse(line+"x last", inProject)
			if err != nil || script.Commands[len(script.Commands)-1].String() != "x last" {
				t.Errorf("got %d commands and %v", len(script.Commands), err)
			}
		})
	}
}

func TestDenseTextIsRefusedBeforeItIsParsed(t *testing.T) {
	for _, piece := range []string{"x ", "1+", "a,", "$a", "x\n"} {
		if pastMaxPieces(strings.Repeat(piece, maxPieces+1)) == "" {
			t.Errorf("%q is not counted", piece)
		}
	}
}

func TestCommandsBeforeALimitAreKept(t *testing.T) {
	script, err := Parse("x first\n"+nested("( ", "y", " )", 1e5), inProject)
	if err == nil || len(script.Commands) != 1 || script.Commands[0].String() != "x first" {
		t.Errorf("got %v and %v", script.Commands, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range plainLines {
		f.Add(test.line)
	}
	f.Add(`sudo env -S 'ssh h docker exec -e A=$B c sh -c "find . -exec x {} +"' >&$F <(y) ${(U)a[1,2]:h}`)
	f.Add(`if a; then V=1; else V=(2 3); fi; npx -p a@1 -- $V "$@" | xargs -I$V printf -v a %5s $'\x1'`)
	f.Add(`ls | parallel -I@ -q x {1/.} @ {#} ::: a $B :::+ c :::: -; sail artisan a; fd -x y {} \; ; yarn workspace a b`)
	f.Fuzz(func(t *testing.T, line string) {
		script, err := Parse(line, inProject)
		if err != nil && !errors.Is(err, ErrLimit) {
			t.Fatal(err)
		}
		for _, c := range script.Commands {
			for _, w := range append([]Word{c.Program, c.Dir, c.Stdin}, c.Args...) {
				if same := c.Path(w); !strings.HasSuffix(same.Fill(func(g Gap) string { return same.Text[g.Start:g.End] }), w.Text) {
					t.Fatalf("the gaps of %q are misplaced: %+v", w.Text, w.Gaps)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, line := range map[string]string{
		"everyday": `cd web && npm ci && for p in a b; do npx tsc -p "packages/$p" 2>&1 | tail -5; done`,
		"heredoc":  "cat >a <<'EOF'\n" + strings.Repeat("a line of some text\n", 500_000) + "EOF\n",
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(line)))
			for b.Loop() {
				if _, err := Parse(line, inProject); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
