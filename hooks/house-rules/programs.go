package houserules

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// withoutSubcommand take any number of tasks or files, in any order.
var withoutSubcommand = shell.Programs{
	{Names: []string{"make", "gmake", "rake"}, Valued: []string{"-C", "--directory", "-f", "--file"}},
	{Names: []string{"just"}, Valued: []string{"-d", "--working-directory", "-f", "--justfile"}},
	{Names: []string{"task"}, Valued: []string{"-d", "--dir", "-t", "--taskfile"}},
	{Names: []string{"gradle", "gradlew"}, Valued: []string{"-p", "--project-dir", "-x", "--exclude-task"}},
	{Names: []string{"mvn", "mvnw"}, Valued: []string{"-f", "--file", "-P", "-pl", "--projects"}},
	{Names: []string{"rm"}},
}

// groups are the subcommands after which another must follow, as in gh pr merge. "*" stands for all.
var groups = []struct{ programs, subcommands []string }{
	{[]string{"aws"}, []string{"*"}},
	{[]string{"gh", "glab"}, []string{"issue", "mr", "pr", "release", "repo", "run", "secret", "variable", "workflow"}},
	{[]string{"docker", "podman"}, []string{"buildx", "compose", "container", "image", "network", "system", "volume"}},
	{[]string{"git"}, []string{"remote", "stash", "submodule", "worktree"}},
	{[]string{"kubectl"}, []string{"config", "rollout"}},
	{[]string{"npm", "pnpm", "yarn", "bun"}, []string{"run", "run-script"}},
	{[]string{"terraform", "tofu"}, []string{"state", "workspace"}},
}

func isGroup(program, subcommand string) bool {
	for _, row := range groups {
		if slices.Contains(row.programs, program) {
			return row.subcommands[0] == "*" || slices.Contains(row.subcommands, subcommand)
		}
	}
	return false
}

// sameFlags are the spellings of the flags that rules often name. A row with no subcommand holds for all.
var sameFlags = []struct {
	programs   []string
	subcommand string
	names      []string
}{
	{[]string{"git"}, "commit", []string{"--no-verify", "-n"}},
	{[]string{"git"}, "commit", []string{"--all", "-a"}},
	{[]string{"git"}, "add", []string{"--all", "-A"}},
	{[]string{"git"}, "push", []string{"--delete", "-d"}},
	{[]string{"git", "rm"}, "", []string{"--force", "-f"}},
	{[]string{"rm"}, "", []string{"--recursive", "-r", "-R"}},
	{[]string{"npm", "pnpm", "bun"}, "", []string{"--global", "-g"}},
	{[]string{"docker", "podman", "docker-compose"}, "down", []string{"--volumes", "-v"}},
	{[]string{"kubectl", "helm"}, "", []string{"--namespace", "-n"}},
	{[]string{"kubectl", "helm"}, "", []string{"--all-namespaces", "-A"}},
}

// spellings returns the names that a flag has in a command.
func spellings(c *shell.Command, flag string) []string {
	for _, row := range sameFlags {
		if !slices.Contains(row.programs, c.Name()) || !slices.Contains(row.names, flag) {
			continue
		}
		isSubcommand := func(arg shell.Word) bool { return arg.Text == row.subcommand }
		if row.subcommand == "" || slices.ContainsFunc(c.Args, isSubcommand) {
			return row.names
		}
	}
	return []string{flag}
}

// forms returns a command, and the same as it could also be typed: bash deploy.sh is ./deploy.sh, and
// docker-compose is docker compose.
func forms(c *shell.Command) []*shell.Command {
	as := func(program shell.Word, args []shell.Word) []*shell.Command {
		return []*shell.Command{c, {Program: program, Args: args, Dir: c.Dir, Place: c.Place}}
	}
	switch script := scriptOf(c); {
	case script >= 0:
		return as(c.Path(c.Args[script]), c.Args[script+1:])
	case c.Name() == "yarnpkg":
		return as(shell.Word{Text: "yarn"}, c.Args)
	case c.Name() == "docker-compose":
		return as(shell.Word{Text: "docker"}, append([]shell.Word{{Text: "compose"}}, c.Args...))
	case c.Name() == "docker" && len(c.Args) > 0 && c.Args[0].Text == "compose":
		return as(shell.Word{Text: "docker-compose"}, c.Args[1:])
	}
	return []*shell.Command{c}
}

// scriptOf returns the place among its arguments of the file that a shell or an interpreter runs, or -1.
func scriptOf(c *shell.Command) int {
	script, isCode := c.Code()
	for _, launch := range c.Launches() {
		if launch.Code == nil && launch.Script.Text != "" {
			script = launch.Script
		}
	}
	if isCode || script.Text == "" {
		return -1
	}
	return slices.IndexFunc(c.Args, func(arg shell.Word) bool { return arg.Text == script.Text })
}
