package tree

import (
	"errors"
	"strings"
	"testing"
)

// sketch spells a tree with its texts alone, as (text kid kid).
func sketch(n *Node) string {
	var parts []string
	if n.Text != "" && n.Kind != Call {
		parts = append(parts, n.Text)
	}
	for _, kid := range n.Kids {
		if part := sketch(kid); part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) > 1 {
		return "(" + strings.Join(parts, " ") + ")"
	}
	return strings.Join(parts, "")
}

var samples = []struct {
	parse     func(string) (*File, error)
	src, want string
}{
	{ParsePython, "f('# no comment') # g()", "(f # no comment)"},
	{ParsePython, `f"a{{b}}{x["k"]!r:#>{w}}c"`, "(a{b} (repr ([ x k)) c)"},
	{ParsePython, `r'\'\n' """x"y"""`, `(\'\n x"y)`},
	{ParsePython, "\ufeffif a:\r\n\tb()\r\nelse: c()\r\nd()", "((a b c) d)"},
	{ParsePython, "x = a if not b in c else \\\n  d", "(= x ((in b c) a d))"},
	{ParsePython, "from a.b import (c as d)", "(:= d (c a.b))"},
	{ParsePython, "async def f(a: int = 1) -> None:\n  return [x for x in a if x]", "(:= f (f (a 1) (return ([ (x a (x x))))))"},
	{ParseJavaScript, "a / b / c; f(/[/'\"]/g) // g()", `((/ (/ a b) c) (f [/'"]))`},
	{ParseJavaScript, "`a${`b${c}`}d` /* e() */", "(a (b c) d)"},
	{ParseJavaScript, "const x: Map<string, T[]> = f<T>(y as U)!", "(:= x (f y))"},
	{ParseJavaScript, "g(); function g() { return\nh() }", "((:= g (g (return h))) g)"},
	{ParseJavaScript, "switch (a) { case 1: case 2: b(); default: c() }", "((in a (1 2)) (fallthrough b c) c)"},
	{ParseGo, "package p\nfunc (t T) m(a ...int) { t.x = `y` }", "(:= .m ((t a) (= (x t) y)))"},
}

func TestParsersSetCodeApartFromStringsAndComments(t *testing.T) {
	for _, s := range samples {
		file, err := s.parse(s.src)
		if err != nil {
			t.Errorf("%q: %v", s.src, err)
		} else if got := sketch(file.Body); got != s.want {
			t.Errorf("%q\n got %s\nwant %s", s.src, got, s.want)
		}
	}
}

func TestErrorsPointAtWhatIsLeftOpen(t *testing.T) {
	for src, want := range map[string]int{"f(a, [b]": 1, "x = 'a\nb'": 4, "a)": 1} {
		for _, parse := range []func(string) (*File, error){ParsePython, ParseJavaScript} {
			_, err := parse(src)
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset != want {
				t.Errorf("%q: got %#v, want an error at %d", src, err, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range samples {
		f.Add(s.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		var check func(*Node)
		check = func(n *Node) {
			if n.Start < 0 || n.Start > len(src) || n.End > len(src) {
				t.Fatalf("a node spans %d to %d of %d bytes", n.Start, n.End, len(src))
			}
			for _, kid := range n.Kids {
				check(kid)
			}
		}
		for _, parse := range []func(string) (*File, error){ParsePython, ParseJavaScript, ParseGo} {
			if file, err := parse(src); err == nil {
				check(file.Body)
			}
		}
	})
}
