package effect

import "github.com/rba/rba/sdk/shell"

// formatters rewrite source files in place. Each has the flags whose value is a file that it only reads.
var formatters = []program{
	{
		Program: shell.Program{Names: []string{"prettier"}, Valued: []string{"--config", "--ignore-path", "--plugin"}},
		inPlace: []string{"-w", "--write"}, operands: formatted,
	},
	{
		Program: shell.Program{
			Names: []string{"eslint", "stylelint", "oxlint"}, Valued: []string{"-c", "--config", "--ignore-path"},
		},
		inPlace: []string{"--fix"}, operands: formatted,
	},
	{
		Program: shell.Program{Names: []string{"biome"}, Valued: []string{"--config-path"}},
		inPlace: []string{"--write", "--fix"}, operands: formatted,
	},
	{
		Program: shell.Program{Names: []string{"gofmt", "gofumpt", "goimports", "shfmt"}, Style: shell.OneDash},
		inPlace: []string{"-w"}, operands: formatted,
	},
	{
		Program: shell.Program{Names: []string{"clang-format"}, Style: shell.OneDash},
		inPlace: []string{"-i"}, operands: formatted,
	},
	{
		Program: shell.Program{
			Names: []string{"black", "isort", "rustfmt"}, Valued: []string{"--config", "--config-path", "--settings-path"},
		},
		dryRun: []string{"--check", "--check-only", "--diff"}, operands: formatted,
	},
	{
		Program: shell.Program{Names: []string{"ruff"}, Valued: []string{"--config"}},
		dryRun:  []string{"--check", "--diff"}, acts: ruffActs,
	},
}

func ruffActs(s *step) {
	if s.args.Operand(0) != "format" && !s.args.Has("--fix") {
		return
	}
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		s.format(t)
	}
}

// format edits a file that is given by its name. Of a folder or a glob, a formatter leaves out what its own
// settings say, which as a rule includes generated code.
func (s *simulation) format(t target) {
	if t.varies || t.pick != nil || t.remote {
		return
	}
	if found := s.tree.find(t.path, true).node(); found.form == file {
		s.edit(t, nil)
	}
}
