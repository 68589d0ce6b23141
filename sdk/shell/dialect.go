package shell

// A Dialect is the language of a line.
type Dialect int

const (
	// Bash covers sh and zsh too.
	Bash Dialect = iota
	// PowerShell covers pwsh, and Windows PowerShell with its further aliases.
	PowerShell
	// Cmd is cmd.exe.
	Cmd
)

// A language reads marked text as code, records its commands, and returns what it prints.
type language interface {
	read(r *reader, code string, s *scope, f frame) string
}

var languages = [...]language{Bash: &bashLanguage{}, PowerShell: &powerShellLanguage{}, Cmd: &cmdLanguage{}}

type bashLanguage struct{}

func (bashLanguage) read(r *reader, code string, s *scope, f frame) string {
	return r.script(code, s, f)
}
