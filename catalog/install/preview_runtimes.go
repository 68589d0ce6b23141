package install

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk/shell"
)

// runtimes are the programs that run scripts, and that a machine need not have.
var runtimes = []string{
	"bash", "bun", "bunx", "deno", "docker", "fish", "go", "node", "npx", "perl", "php", "pwsh", "python", "python3",
	"ruby", "tsx", "uv", "uvx", "zsh",
}

// runtimesOf returns those that handlers start, by name or by the first line of one of these files.
func runtimesOf(handlers []claude.Registration, files []catalog.File) []string {
	var programs []string
	for _, r := range handlers {
		for _, program := range programsOf(r.Handler) {
			programs = append(programs, path.Base(program))
			for _, file := range files {
				if strings.HasSuffix(program, "/"+file.Path) {
					programs = append(programs, interpretersOf(file.Data)...)
				}
			}
		}
	}
	return sortedSet(slices.DeleteFunc(programs, func(name string) bool { return !slices.Contains(runtimes, name) }))
}

func programsOf(h claude.Handler) []string {
	if launch, ok := catalog.ParseLaunch(h); ok {
		h = launch.Script
	}
	switch {
	case h.Type != claude.Command:
		return nil
	case h.Shell == "powershell":
		return []string{"pwsh"}
	case h.Args != nil:
		return []string{h.Command}
	}
	script, _ := shell.Parse(h.Command, shell.Start{}) // validation reports a line that does not parse
	var programs []string
	for _, command := range script.Commands {
		programs = append(programs, command.Program.Text)
	}
	return programs
}

// interpretersOf returns the names in a script's #! line.
func interpretersOf(script []byte) []string {
	line, _, _ := strings.Cut(string(script), "\n")
	shebang, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return nil
	}
	var names []string
	for word := range strings.FieldsSeq(shebang) {
		names = append(names, path.Base(word))
	}
	return names
}
