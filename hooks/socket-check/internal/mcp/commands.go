package mcp

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// agents have mcp add NAME COMMAND, or take servers in a flag. Some are listed under their package's
// name too, by which npx runs them.
var agents = []string{"claude", "claude-code", "codex", "copilot", "gemini", "gemini-cli", "qwen", "amp", "droid",
	"opencode", "cursor", "cursor-agent", "code", "code-insiders"}

// These flags of mcp add are the agent's own, wherever they stand before --.
var (
	envFlags    = []string{"-e", "--env"}
	valuedFlags = []string{"-s", "--scope", "-t", "--transport", "--type", "-H", "--header", "--callback-port",
		"--client-id", "--url", "--bearer-token-env-var", "--timeout", "--description", "--include-tools",
		"--exclude-tools", "--tools"}
	// configFlags take JSON or the name of a file.
	configFlags = []string{"--mcp-config", "--additional-mcp-config", "--add-mcp"}
)

// Added is what a command gives an agent.
type Added struct {
	// Line is a shell line that starts a server.
	Line string
	// Configs are JSON, or the names of files that hold it.
	Configs []shell.Word
}

// AddedBy returns the servers that a command adds.
func AddedBy(c *shell.Command) (added Added) {
	if !slices.Contains(agents, strings.TrimSuffix(c.Name(), ".cmd")) {
		return added
	}
	args := (&shell.Program{Valued: slices.Concat(configFlags, valuedFlags, envFlags)}).Split(c.Args)
	added.Configs = args.Values(configFlags...)
	start := slices.IndexFunc(c.Args, func(w shell.Word) bool { return w.Text == "mcp" })
	if start < 0 || start+1 == len(c.Args) {
		return added
	}
	switch c.Args[start+1].Text {
	case "add":
		added.Line = serverLine(c.Args[start+2:])
	case "add-json":
		if config := args.Operands[len(args.Operands)-1]; config.Text == "-" {
			added.Configs = append(added.Configs, c.Stdin)
		} else {
			added.Configs = append(added.Configs, config)
		}
	}
	return added
}

// serverLine reads [flags] NAME [flags] [--] COMMAND [arguments]. A flag that the agent does not know
// goes to the command, as the -y of gemini mcp add NAME npx -y PACKAGE does.
func serverLine(words []shell.Word) string {
	var variables, command []shell.Word
	named := false
	for i := 0; i < len(words); i++ {
		flag, _, hasValue := strings.Cut(words[i].Text, "=")
		switch word := words[i]; {
		case word.Text == "--":
			rest := words[i+1:]
			if !named {
				rest = rest[min(1, len(rest)):]
			}
			return line(variables, append(command, rest...))
		case slices.Contains(envFlags, flag) && hasValue:
			variable, _ := word.CutPrefix(flag + "=")
			variables = append(variables, variable)
		case slices.Contains(envFlags, flag): // Claude Code's takes any number of them
			for ; i+1 < len(words) && isAssignment(words[i+1].Text); i++ {
				variables = append(variables, words[i+1])
			}
		case slices.Contains(valuedFlags, flag):
			if !hasValue {
				i++
			}
		case strings.HasPrefix(word.Text, "-") && len(command) == 0:
		case !named:
			named = true
		default:
			command = append(command, word)
		}
	}
	return line(variables, command)
}

func isAssignment(text string) bool {
	return strings.Contains(text, "=") && !strings.HasPrefix(text, "-")
}

func line(variables, command []shell.Word) string {
	var words []string
	for _, word := range command {
		words = append(words, word.Fill(func(gap shell.Gap) string { return "${" + gapName(word, gap) + "}" }))
	}
	if len(words) == 1 {
		words = strings.Fields(words[0]) // some agents split it
	}
	words = withoutCmd(words)
	for _, variable := range slices.Backward(variables) {
		words = slices.Insert(words, 0, variable.Text)
	}
	for i, word := range words {
		words[i] = expanded(word, func(string) string { return "" })
	}
	return "env " + strings.Join(words, " ")
}

func gapName(word shell.Word, gap shell.Gap) string {
	return strings.Trim(word.Text[gap.Start:gap.End], "${}")
}
