package trial

import (
	"strconv"
	"strings"

	"github.com/rba/rba/internal/lazy"
)

// maxRepeated is the longest text, in bytes, that {repeat:TEXT:N} may make.
const maxRepeated = 16 << 20

var repeatForm = lazy.Regexp(`\{repeat:([^{}]+):(\d+)\}`)

// expandRepeats spells out each {repeat:TEXT:N}. It stops a little past maxRepeated.
func expandRepeats(text string) string {
	room := maxRepeated
	return repeatForm().ReplaceAllStringFunc(text, func(form string) string {
		parts := repeatForm().FindStringSubmatch(form)
		times, _ := strconv.Atoi(parts[2]) // too many digits give the largest int
		repeated := strings.Repeat(parts[1], min(times, max(room, 0)/len(parts[1])+1))
		room -= len(repeated)
		return repeated
	})
}

// splitRoot splits the name of a case's file into "{home}" or "{project}", and the rest.
func splitRoot(name string) (root, rest string) {
	if rest, ok := strings.CutPrefix(name, "{home}/"); ok {
		return "{home}", rest
	}
	return "{project}", strings.TrimPrefix(name, "{project}/")
}
