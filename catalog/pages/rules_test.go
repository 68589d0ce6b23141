package pages

import (
	"slices"
	"testing"

	"github.com/rba/rba/catalog/validate"
)

func tokensOf(example validate.Example) []string {
	var tokens []string
	for _, file := range example {
		tokens = append(tokens, codeToken().FindAllString(file.Path+" "+file.Text, -1)...)
	}
	return tokens
}

func TestEveryRuleShowsAMistakeAndItsFix(t *testing.T) {
	for _, r := range allRules() {
		wrong, right := r.Wrong(), r.Right()
		if len(wrong) == 0 || slices.Equal(wrong, right) {
			t.Errorf("%s shows no mistake", r.Name)
		}
		if r.Remedy != "" {
			if f := r.Finding(); len(wrong) > 1 || f.Fix == nil {
				t.Errorf("%s shows more than the file that its remedy rewrites", r.Name)
			}
			continue
		}
		// A good example that shares little with the bad one is about something else.
		bad, good := tokensOf(wrong), tokensOf(slices.Concat(right, r.Shared()))
		lost := slices.DeleteFunc(slices.Clone(bad), func(token string) bool { return slices.Contains(good, token) })
		if 3*len(lost) > 2*len(bad) {
			t.Errorf("%s: the good example lacks %q", r.Name, lost)
		}
	}
}

func TestWhatDiffersIsMarked(t *testing.T) {
	bad := validate.Example{{Path: "a.txt", Text: "one $x\n  same\nlast"}}
	good := validate.Example{{Path: "a.txt", Text: "one \"$x\"\n  same\nfinal", Executable: true}}
	want := []comparedLine{{0, `one <mark>"</mark>$x<mark>"</mark>`, true}, {2, "same", false}, {0, "<mark>final</mark>", true}}
	if file := compare(good, bad)[0]; !file.HasOwnName || !slices.Equal(file.Lines, want) {
		t.Errorf("got %+v", file)
	}
	if first := compare(bad, good)[0].Lines[0]; first != (comparedLine{0, "one $x", true}) {
		t.Errorf("a line that only gains something is %+v", first)
	}
}
