package commandguard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/hooks/command-guard/internal/hazard"
	"github.com/rba/rba/sdk"
)

// judgeUnparsed asks about text that could not be read, if it names a destructive program.
func judgeUnparsed(stretches []string) sdk.Verdict {
	for _, text := range stretches {
		if name, ok := destructiveName(text); ok {
			return sdk.Ask("command-guard could not parse `%s`, which names %s.\n"+
				"Check its quotes and brackets, or write it more plainly.", shortened(text), name).
				About(unparsedRule, shortened(text))
		}
	}
	return sdk.Pass()
}

// unparsedRule cannot be turned off, but can be given a mode.
const unparsedRule = "unparsed"

var (
	destructivePrograms = []string{
		"rm", "rimraf", "shred", "rsync", "-delete", "truncate", "dd", "mkfs", "wipefs", "chmod", "chown", "crontab",
		"dropdb", "psql", "mysql", "sqlite3", "redis-cli", "mongosh", "eval",
	}
	// mixedTools mostly do harmless things, so one of the verbs must follow.
	mixedTools = []string{
		"git", "terraform", "tofu", "pulumi", "cdk", "kubectl", "aws", "gcloud", "gsutil", "az", "docker", "gh", "prisma",
		"supabase", "rails", "rake", "artisan", "manage", "rba",
	}
	destructiveVerbs = []string{
		"reset", "checkout", "restore", "switch", "clean", "stash", "push", "filter-branch", "filter-repo", "reflog", "gc",
		"prune", "destroy", "-destroy", "delete", "terminate-instances", "rb", "drop", "flush", "fresh", "wipe", "disable",
		"uninstall",
	}
	shells = []string{"sh", "bash", "zsh"}
)

func destructiveName(text string) (string, bool) {
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	tool, download := "", false
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		switch {
		case slices.Contains(destructivePrograms, word), download && slices.Contains(shells, word):
			return word, true
		case tool != "" && (slices.Contains(destructiveVerbs, word) || strings.HasPrefix(word, "delete-")):
			return tool + " " + word, true
		case slices.Contains(mixedTools, word):
			tool = word
		case hazard.IsDownloader(word):
			download = true
		}
	}
	return "", false
}
