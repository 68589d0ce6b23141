package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A listing is the output of a command that prints one path a line.
type listing struct {
	// names are lines that are known.
	names []listedName
	// searches stand for lines that only a search of a folder would tell.
	searches []search
}

type listedName struct {
	text string
	// maybe is true where a later step may drop the line, and ofAll where all its neighbours are listed too.
	maybe, ofAll bool
}

// A search is a pick, whose lines are the paths below its folder after a prefix.
type search struct {
	target
	prefix string
}

// listedTargets follows the first gap of a path back to the listing that fills it.
func (s *simulation) listedTargets(c *shell.Command, word shell.Word) ([]target, bool) {
	gap := word.Gaps[0]
	if gap.From == nil || gap.Altered {
		return nil, false
	}
	list, ok := s.listing(gap.From)
	if !ok || (len(list.searches) > 0 && gap.Start > 0) {
		return nil, false
	}
	if startsWithGap(c.Dir) { // the line has gone to a folder that was listed
		c = gap.From
	}
	suffix, _ := word.CutPrefix(word.Text[:gap.End])
	var targets []target
	for _, name := range list.names {
		whole := filled(word, func(other shell.Gap, _ string) (string, bool) {
			return name.text, other.From == gap.From && !other.Altered
		})
		for _, t := range s.targets(c, whole) {
			if name.ofAll && strings.Trim(suffix.Text, "/") == "" {
				t.sweeps = s.parent(s.clean(t.path))
			}
			t.maybe, t.varies = t.maybe || name.maybe, true
			targets = append(targets, t)
		}
	}
	for _, found := range list.searches {
		found.pick, ok = found.pick.followedBy(suffix)
		if !ok {
			return nil, false
		}
		found.varies = true
		targets = append(targets, found.target)
	}
	return targets, true
}

// followedBy returns the pick of what is named by a picked path and a suffix, as in {}/dist or {}.bak.
func (p *pick) followedBy(suffix shell.Word) (*pick, bool) {
	if strings.Trim(suffix.Text, "/.") == "" && !strings.Contains(suffix.Text, "..") {
		return p, true
	}
	if strings.Contains(suffix.Text, "..") || p.match == nil {
		return nil, false
	}
	pattern := gapsAsWildcards(suffix)
	return &pick{
		generated: makerOf(path.Base(suffix.Text)) == tool,
		match: func(below string, _ bool) answer {
			result, whole := no, "/"+below
			for i := range whole {
				if fits := matches(pattern, whole[i:]); fits != no {
					head := strings.TrimPrefix(whole[:i], "/")
					result = max(result, min(fits, p.match(head, whole[i] == '/')))
				}
			}
			return result
		},
	}, true
}

// listing returns what a command prints, and false where that is not a list of paths that can be told.
func (s *simulation) listing(c *shell.Command) (listing, bool) {
	s.hops++
	defer func() { s.hops-- }()
	if s.hops > maxHops || c.Place != shell.Local {
		return listing{}, false
	}
	switch c.Name() {
	case "", "xargs", "parallel", "read", "mapfile", "readarray":
		return s.input(c)
	case "find", "gfind":
		return s.findListing(c)
	case "git":
		return s.gitListing(c)
	}
	if p := s.programOf(c); p != nil && p.lists != nil {
		return p.lists(&step{s, c, p.split(c)})
	}
	return listing{}, false
}

// input returns the listing that a command is given on stdin.
func (s *simulation) input(c *shell.Command) (listing, bool) {
	for _, redirect := range c.Redirects {
		if redirect.Mode == shell.Read {
			return s.linesOfFiles(c, []shell.Word{redirect.File})
		}
	}
	return s.lines(c.Stdin)
}

func (s *simulation) linesOfFiles(c *shell.Command, files []shell.Word) (listing, bool) {
	var text shell.Word
	for _, t := range s.allTargets(c, files) {
		if t.pick != nil || t.remote {
			return listing{}, false
		}
		n := s.tree.find(t.path, true).node()
		more, ok := s.tree.textOf(n).text("")
		if !ok || n.form == absent { // a program on the line may write it
			return listing{}, false
		}
		text = shell.Concat(text, more)
	}
	return s.lines(text)
}

// maxLines is the length of the longest list that is followed name by name.
const maxLines = 20_000

func (s *simulation) lines(text shell.Word) (listing, bool) {
	if !text.Known() {
		gap := text.Gaps[0]
		if gap.From == nil || gap.Altered || strings.TrimSpace(text.Text) != text.Text[gap.Start:gap.End] {
			return listing{}, false
		}
		return s.listing(gap.From)
	}
	var list listing
	for line := range strings.FieldsFuncSeq(text.Text, func(r rune) bool { return r == '\n' || r == '\r' || r == 0 }) {
		list.names = append(list.names, listedName{text: line})
		if words := strings.Fields(line); len(words) > 1 { // as xargs and $(...) take it
			for _, word := range words {
				list.names = append(list.names, listedName{text: word, maybe: true})
			}
		}
		if len(list.names) > maxLines || hasWildcard(line) {
			return listing{}, false
		}
	}
	return list, true
}

// filtered returns the lines that a test keeps.
func (l listing) filtered(keeps func(line string) answer) listing {
	var kept listing
	for _, name := range l.names {
		if result := keeps(name.text); result != no {
			name.maybe = name.maybe || result == maybe
			name.ofAll = name.ofAll && keeps(anyName) == yes
			kept.names = append(kept.names, name)
		}
	}
	for _, found := range l.searches {
		found.pick = found.pick.and(func(below string, _ bool) answer { return keeps(join(found.prefix, below)) })
		kept.searches = append(kept.searches, found)
	}
	return kept
}

// listedBehind returns what the listings further up a pipeline name.
func (s *simulation) listedBehind(last *shell.Command) []target {
	for hops := 0; last != nil && hops < maxHops && last.Name() != "basename"; hops++ {
		args := slices.DeleteFunc(slices.Clone(last.Args), func(w shell.Word) bool { return !w.Glob })
		if len(args) > 0 && last.Name() != "grep" && s.hops < maxHops {
			return s.allTargets(last, args)
		}
		if list, ok := s.listing(last); ok {
			var targets []target
			for _, found := range list.searches {
				targets = append(targets, found.target)
			}
			return targets
		}
		inputs := shell.Concat(append(slices.Clip(last.Args), last.Stdin)...)
		if inputs.Known() {
			break
		}
		last = inputs.Gaps[0].From
	}
	return nil
}
