package catalog

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rba/rba/internal/newline"
	"github.com/rba/rba/internal/places"
)

// belowOnly ends a command in a session that starts at the project's root.
const belowOnly = `[ "$d" != "$` + places.StartVariable + `" ] || exec cat >/dev/null; `

const handlersHeader = "# What this entry's handlers run. They have found the project, $d. rba writes this from the lock (%s).\n"

// HandlersText returns the [HandlersFile] for the locating handlers of an entry. Of two with one key, the first counts.
func HandlersText(handlers []Locating) []byte {
	const export = "export " + places.StartVariable + `="$CLAUDE_PROJECT_DIR" CLAUDE_PROJECT_DIR="$d"`
	body := bytes.NewBufferString(export + "\ncase $1 in\n")
	written := map[string]bool{}
	for _, l := range handlers {
		if !written[l.Key] {
			written[l.Key] = true
			before, after := l.aroundCommand()
			body.WriteString(before + l.Runs + after)
		}
	}
	body.WriteString("*) exec cat >/dev/null ;; # a copy of a handler that the entry no longer has\nesac\n")
	return fmt.Appendf(nil, handlersHeader+"%s", checksum(body.Bytes()), body.Bytes())
}

// aroundCommand returns what stands before and after the handler's command in its file.
func (l Locating) aroundCommand() (before, after string) {
	switch {
	case l.isBelowOnly():
		return l.Key + ")\n\t" + belowOnly, "\n\t;;\n"
	case strings.HasPrefix(l.Runs, sourcedStart):
		return l.Key + ") ", " ;;\n"
	}
	return l.Key + ")\n\t", "\n\t;;\n" // a script's command may end in a comment
}

// IsHandlersText reports whether a [HandlersFile] is as rba wrote it, from whichever lock.
func IsHandlersText(text []byte) bool {
	_, body, _ := bytes.Cut(newline.ToLF(text), []byte("\n"))
	header, _, _ := bytes.Cut(text, []byte("\n"))
	return bytes.Contains(header, []byte("("+checksum(body)+")"))
}
