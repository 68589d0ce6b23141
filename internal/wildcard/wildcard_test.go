package wildcard

import "testing"

func TestMatch(t *testing.T) {
	for _, tt := range []struct {
		pattern, text string
		want          bool
	}{
		{"a", "a", true},
		{"a", "ab", false},
		{"a*", "a/b c", true},
		{"a*a", "a", false},
		{"*b*d", "abcd", true},
		{"rm [*]", "rm *", true},
		{"rm [*]", "rm x", false},
		{"rm [*].* x", "rm *.go x", true},
	} {
		if got := Match(tt.pattern, tt.text); got != tt.want {
			t.Errorf("Match(%q, %q) = %v", tt.pattern, tt.text, got)
		}
	}
}

func FuzzQuote(f *testing.F) {
	f.Add("echo ${a[*]} **", "x")
	f.Fuzz(func(t *testing.T, text, other string) {
		if !Match(Quote(text), text) || Match(Quote(text), other) != (other == text) {
			t.Errorf("%q does not fit just %q", Quote(text), text)
		}
	})
}
