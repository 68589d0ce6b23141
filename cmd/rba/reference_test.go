package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

const referenceIntro = `# Commands

This page is each command's ` + "`--help`" + `. Exit code 0 is success, 1 is findings or failed tests, and 2 is bad usage or a
failure of rba. Results go to stdout, and progress and errors to stderr. Colour is off in a pipe and under ` + "`NO_COLOR`" + `.

<!-- Written by: go test ./cmd/rba -run Reference -update -->
`

func TestTheCommandReferenceIsFresh(t *testing.T) {
	const path = "../../docs/commands.md"
	page := referenceIntro
	var describe func(cmd *cobra.Command)
	describe = func(cmd *cobra.Command) {
		if !cmd.HasSubCommands() && !cmd.Hidden {
			var help strings.Builder
			cmd.SetOut(&help)
			if err := cmd.Help(); err != nil {
				t.Fatal(err)
			}
			page += fmt.Sprintf("\n## %s\n\n```text\n%s```\n", cmd.CommandPath(), &help)
		}
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
	}
	describe(new(app).rootCommand())

	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, err := os.ReadFile(path); err != nil || string(current) != page {
		t.Errorf("docs/commands.md is stale (%v); run go test ./cmd/rba -run Reference -update", err)
	}
}
