package check

import (
	"regexp"
	"strings"
)

// absences are the lines with which a program that starts others says that it could not. Few of them
// pass on the status that sh gives for that.
var absences = []string{
	`^(/\S+/)?(ba|da|z)?sh: (line )?(\d+: )?\S+: (command )?not found$`,
	`ERR_PNPM_NO_SCRIPT|ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND|ERR_PNPM_\w+ +Command ".*" not found`,
	`^npm (error|ERR!) (Missing script:|enoent Could not read package\.json)`,
	`^error Command ".*" not found|Couldn't find a script named`, // Yarn 1, and later ones
	`^error: Script not found`, // Bun
	`^error: Failed to spawn:`, // uv
	`^Command not found: `,     // Poetry
	`^bundler: command not found:`,
	`^\S*python[\d.]*: No module named \S+$`,
	`^g?make: \*\*\* No rule to make target \S+\. +Stop\.$`,
	`^error: no such command:`, // Cargo
}

// maxAbsenceLines keeps a test that merely prints such a line from passing for a missing program.
const maxAbsenceLines = 10

// whatIsMissing returns the line with which a command says that it has nothing to run, or "".
func whatIsMissing(c Command, output string) string {
	if output == "" && c.line() == "pnpm test" { // with no such script, pnpm runs test(1)
		return `package.json has no script "test"`
	}
	lines := strings.Split(output, "\n")
	if output == "" || len(lines) > maxAbsenceLines {
		return ""
	}
	absence := regexp.MustCompile(strings.Join(absences, "|"))
	for _, line := range lines {
		if line = strings.TrimSpace(line); absence.MatchString(line) {
			return line
		}
	}
	return ""
}
