package version

import (
	"slices"
	"testing"
)

func TestBest(t *testing.T) {
	versions := []string{"0.0.3", "0.0.4", "0.2.1", "0.2.9", "0.3.0", "1.0.0", "1.2.0", "1.2.9", "1.10.0", "2.0.0-rc.1",
		"2.0.0", "2.1", "2.1.post1", "3.0.0b1", "4.0.0-beta.2", "4.0.0-beta.10"}
	for dialect, cases := range map[Dialect]map[string]string{
		Semver: {
			"^1.2": "1.10.0", "^0.2.1": "0.2.9", "^0.0.3": "0.0.3", "^0": "0.3.0", "~1.2.0": "1.2.9", "~1": "1.10.0",
			"1": "1.10.0", "1.2.x": "1.2.9", ">=1 <2": "1.10.0", "<=1.2": "1.2.9", ">1.2 <2": "1.10.0",
			"1.0.0 - 1.2": "1.2.9", "^0.2 || ~1.2": "1.2.9", "v1.0.0": "1.0.0", "*": "2.1", "^9": "", "next": "", ">=": "",
			"2.0.0-rc.1": "2.0.0-rc.1", "<2.0.0-0": "1.10.0", "^4.0.0-beta.1": "4.0.0-beta.10", ">=2.0.0-rc.1": "2.1",
			"^4": "",
		},
		Caret: {"1.2": "1.10.0", "=1.2.0": "1.2.0", "0.2": "0.2.9", "1.2.*": "1.2.9", ">=1, <1.3": "1.2.9"},
		Padded: {
			"": "2.1.post1", ">=1,<2": "1.10.0", "<=1.2": "1.2.0", "==1.2": "1.2.0", "==1.2.*": "1.2.9", "~=1.2": "1.10.0",
			"~=1.2.0": "1.2.9", "~> 1.2.0": "1.2.9", ">= 1, < 2, != 1.10.0": "1.2.9", ">=3": "", "=>1": "",
			">=2.0a1,<4": "3.0.0b1",
		},
	} {
		for text, want := range cases {
			if got := (Range{Dialect: dialect, Text: text}).Best(versions); got != want {
				t.Errorf("dialect %d, %q: got %q, want %q", dialect, text, got, want)
			}
		}
	}
}

// The first list is in the order of PEP 440, and the second in that of semver.org.
func TestOrdersPrereleases(t *testing.T) {
	for dialect, ascending := range map[Dialect][]string{
		Padded: {"0.9", "1.0.dev456", "1.0a1", "1.0a2.dev456", "1.0a12.dev456", "1.0a12", "1.0b1.dev456", "1.0b2",
			"1.0b2.post345.dev456", "1.0b2.post345", "1.0rc1.dev456", "1.0rc1", "1.0", "1.0.post456.dev34", "1.0.post456",
			"1.0.15", "1.1.dev1"},
		Semver: {"1.0.0-alpha", "1.0.0-alpha.1", "1.0.0-alpha.beta", "1.0.0-beta", "1.0.0-beta.2", "1.0.0-beta.11",
			"1.0.0-rc.1", "1.0.0"},
	} {
		for i, want := range ascending {
			some := slices.Clone(ascending[:i+1])
			slices.Reverse(some)
			if got := (Range{Dialect: dialect, Prereleases: true}).Best(some); got != want {
				t.Errorf("of %q: got %q", some, got)
			}
		}
	}
}

func FuzzBest(f *testing.F) {
	f.Add("^1.2 || >=2.0.0-rc.1, <3", "2.0.0-rc.2+build")
	f.Fuzz(func(t *testing.T, text, version string) {
		for _, dialect := range []Dialect{Semver, Caret, Padded} {
			r := Range{Dialect: dialect, Text: text}
			if best := r.Best([]string{version}); best != "" && !r.Admits(best) {
				t.Errorf("%q is the best of %q, and not in it", best, text)
			}
		}
	})
}
