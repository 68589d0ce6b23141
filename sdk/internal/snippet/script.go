package snippet

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

// This file knows how a script finds its paths: from its own place, and from its arguments.

// wholeValue returns the shell text of a value that starts at a token, and the token with which it ends.
func (p program) wholeValue(e Expression, i, hops int) (word string, end int, ok bool) {
	if e[i].kind != identifier {
		return "", i, false
	}
	name := e[i].text
	switch {
	case name == "dirname" && i+1 < len(e) && e[i+1].is("(") && hops > 0:
		end = e.endOfBrackets(i + 1)
		return above(p.path(e[i+2:max(end, i+2)], hops-1), 1), end, true
	case p.file == "":
		return "", i, false
	case slices.Contains([]string{"__file__", "__filename", "__FILE__"}, name):
		return escapes.ForShell(p.file), i, true
	case slices.Contains([]string{"__dirname", "__dir__", "__DIR__"}, name):
		return escapes.ForShell(path.Dir(p.file)), i, true
	}
	return p.argument(e, i)
}

// argumentLists are the ways to name a script's arguments, each with the index of the first.
var argumentLists = []struct {
	spelled string
	first   int
}{{"sys.argv[", 1}, {"process.argv[", 2}, {"ARGV[", 0}}

// argument reads one such as sys.argv[1].
func (p program) argument(e Expression, i int) (word string, end int, ok bool) {
	end = e.endOfValue(i)
	spelled := strings.TrimSuffix(e[i:end+1].Source(), "]")
	for _, list := range argumentLists {
		rest, isListed := strings.CutPrefix(spelled, list.spelled)
		index, err := strconv.Atoi(rest)
		if isListed && err == nil && index >= list.first && index-list.first < len(p.args) {
			return escapes.ForShell(p.args[index-list.first]), end, true
		}
	}
	return "", i, false
}

// mostParents is more than any script goes up.
const mostParents = 16

// parentsAt returns how many folders Python's parent or parents[n] goes up, and the token with which it ends.
func (e Expression) parentsAt(i int) (levels, end int) {
	switch {
	case e[i].kind != identifier:
	case e[i].text == "parent":
		return 1, i
	case e[i].text == "parents" && i+3 < len(e):
		if n, err := strconv.Atoi(e[i+2].text); err == nil && n < mostParents {
			return n + 1, i + 3
		}
	}
	return 0, i
}

// above returns the shell text of a folder some levels above a path.
func above(word string, levels int) string {
	isOnePath := word != "" && !strings.Contains(word, unknown) && !strings.ContainsAny(word, "*?{")
	if !isOnePath {
		return unknown
	}
	return strings.Repeat(`"$(dirname `, levels) + word + strings.Repeat(`)"`, levels)
}
