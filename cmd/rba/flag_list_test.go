package main

import (
	"slices"
	"testing"

	"github.com/spf13/cobra"
)

func TestAListTakesValuesAsPeopleTypeThem(t *testing.T) {
	for _, test := range []struct{ args, want []string }{
		{nil, []string{"all"}},
		{[]string{"--to", "codex,gemini"}, []string{"codex", "gemini"}},
		{[]string{"--to", "codex, gemini,"}, []string{"codex", "gemini"}},
		{[]string{"--to", "a", "--to", "my apps/*"}, []string{"a", "my apps/*"}},
		{[]string{"--to", "{apps,libs}/*,tools/cli"}, []string{"{apps,libs}/*", "tools/cli"}},
		{[]string{"--to", ""}, nil},
	} {
		cmd := &cobra.Command{}
		got := listFlag(cmd, "to", "", "all")
		if err := cmd.ParseFlags(test.args); err != nil || !slices.Equal(*got, test.want) {
			t.Errorf("%q gave %q (%v), want %q", test.args, *got, err, test.want)
		}
	}
}
