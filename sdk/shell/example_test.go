package shell_test

import (
	"fmt"

	"github.com/rba/rba/sdk/shell"
)

func Example() {
	line := `echo "rm -rf /"; cd .. && for d in app lib; do sudo rm -rf "$d/$OUT"; done`
	script, err := shell.Parse(line, shell.Start{Dir: "/home/dev/app", Home: "/home/dev"})
	if err != nil {
		fmt.Println(err)
	}
	for _, c := range script.Commands {
		args := c.Arguments()
		if c.Name() == "rm" && args.Has("-r", "--recursive") {
			target := c.Path(args.Operands[0])
			fmt.Println(target.Text, "known:", target.Known())
		}
	}
	// Output:
	// /home/dev/app/$OUT known: false
	// /home/dev/lib/$OUT known: false
}

func ExampleWord_Sources() {
	script, _ := shell.Parse(`curl -s https://example.com/db.gz | gunzip | psql shop`, shell.Start{})
	psql := script.Commands[2]
	for source := range psql.Stdin.Sources() {
		fmt.Println(source)
	}
	// Output:
	// gunzip
	// curl -s https://example.com/db.gz
}

func ExampleProgram() {
	heroku := shell.Program{
		Valued:      []string{"-a", "--app"},
		Subcommands: shell.Programs{{Names: []string{"apps:destroy", "destroy"}}},
	}
	script, _ := shell.Parse(`heroku logs --app destroy; heroku -a shop destroy`, shell.Start{})
	for _, c := range script.Commands {
		args := heroku.Split(c.Args)
		app, _ := args.Value("-a", "--app")
		fmt.Println(app.Text, args.Is("apps:destroy"))
	}
	// Output:
	// destroy false
	// shop true
}
