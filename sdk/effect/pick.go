package effect

import (
	"context"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A pick is the way in which a command chooses among the files below a folder.
type pick struct {
	// match is given a path from that folder, which is "" for the folder itself.
	match func(below string, isFolder bool) answer
	// enters reports whether anything in a subfolder can match. Without it, anything can.
	enters func(below string) bool
	// states narrows the pick to files in one of these states, unless it is 0.
	states state
	// generated is true where the names that it looks for are all those of generated files.
	generated bool
	// load learns what only a program can tell, such as the names in an archive, and reports whether
	// it could. Until then, match may take any file.
	load func(context.Context) bool
}

// takes tells whether a file is picked, or else lies in a picked folder that is taken whole.
func (p *pick) takes(below string, recursive bool) answer {
	if p.match == nil {
		return yes
	}
	result := p.match(below, false)
	for recursive && result != yes && below != "" {
		below = folderOf(below)
		result = max(result, p.match(below, true))
	}
	return result
}

// anyFile is the pick of a command that may take any file.
func anyFile() *pick { return &pick{match: func(string, bool) answer { return maybe }} }

// and returns the pick, narrowed by a further test.
func (p *pick) and(test func(below string, isFolder bool) answer) *pick {
	narrowed := pick{match: test}
	if p != nil {
		narrowed = *p
		narrowed.match = func(below string, isFolder bool) answer {
			result := test(below, isFolder)
			if result == no || p.match == nil {
				return result
			}
			return min(result, p.match(below, isFolder))
		}
	}
	return &narrowed
}

// searchGlobs picks as the globs of grep and ripgrep do: one without a slash fits a name in any
// folder, and one that starts with ! leaves out.
func searchGlobs(included, excluded []string) *pick {
	var wanted []string
	for _, glob := range included {
		if rest, ok := strings.CutPrefix(glob, "!"); ok {
			excluded = append(excluded, rest)
		} else {
			wanted = append(wanted, glob)
		}
	}
	return &pick{
		match: func(below string, isFolder bool) answer {
			fits := len(wanted) == 0 || fitsAnyGlob(wanted, below)
			return answerOf(fits && !isFolder && !fitsAnyGlob(excluded, below))
		},
		enters: func(below string) bool { return below == "" || !fitsAnyGlob(excluded, below) },
	}
}

// fitsAnyGlob reports whether a path, or a folder above it, fits a glob as .gitignore has them.
func fitsAnyGlob(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/")+"/**", name) ||
			doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/"), name)
	})
}

// anyName is a name that no pattern is written for. A pick that takes it takes every file.
const anyName = "\x01"

func (p *pick) takesAnyName(recursive bool) bool {
	if p.match == nil {
		return true
	}
	return p.takes(anyName+"/"+anyName, recursive) == yes
}
