package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// errFindings ends a command that has reported findings or failed tests.
var errFindings = errors.New("there are findings")

// An app is what every command works with. Results go to out; progress and errors go to err.
type app struct {
	in       io.Reader
	out, err *printer
}

// run returns 0 for success, 1 for findings or failed tests, and 2 for bad usage or a failure of rba.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{in: stdin, out: newPrinter(stdout), err: newPrinter(stderr)}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return 1
	default:
		a.err.linef("%s %s", a.err.bad("error:"), plainLines(err.Error()))
		return 2
	}
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "rba",
		Short: "Write, prove, publish and install Claude Code hooks",
		Example: `  rba install guardrails       guard this project
  rba new hook no-force-push   start a hook of your own
  rba validate                 find the mistakes that make hooks fail silently`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Use hooks:",
		a.listCommand(),
		a.showCommand(),

		a.installCommand(),
		a.updateCommand(),
		a.uninstallCommand(),
		a.disableCommand(),
		a.enableCommand(),

		a.doctorCommand(),

		a.tryCommand(),

		a.logCommand(),
		a.undoCommand(),
	)

	group("Write hooks:",
		a.newCommand(),

		a.initCommand(),
		a.importCommand(),

		a.validateCommand(),

		a.testCommand(),
	)

	group("Publish hooks:",
		a.buildCommand(),

		a.catalogCommand(),
	)

	root.AddCommand(a.standInCommand())
	return root
}
