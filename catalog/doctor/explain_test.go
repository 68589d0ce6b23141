package doctor_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/validate"
)

func TestEveryFindingInTheManualIsExplained(t *testing.T) {
	manual, err := os.ReadFile("../../docs/troubleshooting.md")
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, match := range regexp.MustCompile("[|,] `([a-z]+(?:-[a-z]+)+)`").FindAllSubmatch(manual, -1) {
		if _, isRule := validate.LookupRule(string(match[1])); !isRule {
			named = append(named, string(match[1]))
		}
	}
	slices.Sort(named)
	var explained []string
	for _, e := range doctor.Explanations() {
		explained = append(explained, e.Name)
	}
	if !slices.Equal(slices.Compact(named), explained) {
		t.Errorf("the manual names %v, and rba show explains %v", named, explained)
	}
}
