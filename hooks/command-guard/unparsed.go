package commandguard

import (
	"strings"
	"unicode"

	"github.com/rba/rba/hooks/command-guard/internal/hazard"
	"github.com/rba/rba/sdk"
)

// judgeUnparsed asks about text that could not be read, if it names a destructive program.
func judgeUnparsed(stretches []string) sdk.Verdict {
	for _, text := range stretches {
		if name, ok := destructiveName(text); ok {
			return sdk.Ask("command-guard could not parse `%s`, which names %s.\nCheck its quotes and brackets, or write it in plain Bash.",
				shortened(text), name)
		}
	}
	return sdk.Pass()
}

func destructiveName(text string) (string, bool) {
	const programs = "rm rimraf shred rsync -delete dd mkfs wipefs chmod chown crontab dropdb psql mysql sqlite3 redis-cli mongosh eval"
	// These tools mostly do harmless things, so one of the verbs must follow.
	const tools = "git terraform tofu pulumi cdk kubectl aws gcloud gsutil az docker gh prisma supabase rails rake artisan manage"
	const verbs = "reset checkout restore switch clean stash push filter-branch filter-repo reflog gc prune " +
		"destroy -destroy delete terminate-instances rb drop flush fresh wipe"
	tool, download := "", false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }) {
		switch {
		case listed(word, programs), download && listed(word, "sh bash zsh"):
			return word, true
		case tool != "" && (listed(word, verbs) || strings.HasPrefix(word, "delete-")):
			return tool + " " + word, true
		case listed(word, tools):
			tool = word
		case hazard.IsDownloader(word):
			download = true
		}
	}
	return "", false
}
