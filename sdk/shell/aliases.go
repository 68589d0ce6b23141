package shell

import "slices"

// aliases are the subcommands that do the same in a program, the usual one first.
var aliases = []struct{ programs, names []string }{
	{[]string{"npm"}, []string{"install", "add", "i", "in", "ins", "inst", "insta", "instal", "isnt", "isnta", "isntal",
		"isntall", "install-test", "it"}},
	{[]string{"npm"}, []string{"ci", "clean-install", "ic", "install-clean", "isntall-clean", "install-ci-test", "cit",
		"sit", "clean-install-test"}},
	{[]string{"npm"}, []string{"uninstall", "remove", "rm", "r", "un", "unlink"}},
	{[]string{"npm"}, []string{"update", "u", "up", "upgrade", "udpate"}},
	{[]string{"npm"}, []string{"dedupe", "ddp"}},
	{[]string{"npm"}, []string{"link", "ln"}},
	{[]string{"npm"}, []string{"exec", "x"}},
	{[]string{"npm"}, []string{"init", "create", "innit"}},
	{[]string{"npm", "pnpm"}, []string{"run", "run-script"}},
	{[]string{"npm", "pnpm"}, []string{"test", "t"}},
	{[]string{"pnpm"}, []string{"install", "i", "install-test", "it"}},
	{[]string{"pnpm"}, []string{"ci", "clean-install", "ic", "install-clean"}},
	{[]string{"pnpm"}, []string{"remove", "rm", "uninstall", "un", "uni"}},
	{[]string{"pnpm"}, []string{"update", "up", "upgrade"}},
	{[]string{"bun", "deno", "composer"}, []string{"install", "i"}},
	{[]string{"bun"}, []string{"remove", "rm", "uninstall"}},
	{[]string{"helm"}, []string{"uninstall", "delete", "del", "un"}},
}

// WithAliases returns some of a program's subcommands, followed by their other names: npm's install
// is also i and add.
func WithAliases(program string, subcommands ...string) []string {
	all := slices.Clip(subcommands)
	isGiven := func(name string) bool { return slices.Contains(subcommands, name) }
	for _, row := range aliases {
		if slices.Contains(row.programs, program) && slices.ContainsFunc(row.names, isGiven) {
			all = append(all, slices.DeleteFunc(slices.Clone(row.names), isGiven)...)
		}
	}
	return all
}
