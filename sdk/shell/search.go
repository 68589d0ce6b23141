package shell

import (
	"os"
	"slices"
	"strconv"
	"strings"
)

// A search is a listing of files, such as Get-ChildItem makes, in the terms of find.
type search struct {
	root               field
	minDepth, maxDepth int
	// skipsHistory leaves out .git, which is hidden on every system.
	skipsHistory bool
	test         findTest
}

const anyDepth = -1

// A findTest is the words of an expression of find. An empty one always holds.
type findTest []string

// undecidedTest is a test of which only running would tell.
func undecidedTest() findTest { return findTest{"-newer", "…"} }

func isFolderTest(wanted bool) findTest {
	if wanted {
		return findTest{"-type", "d"}
	}
	return findTest{"!", "-type", "d"}
}

// nameTest holds for a name that fits any of the patterns, and for every name if there are none.
func nameTest(patterns ...string) findTest { return anyPatternTest("-iname", patterns) }

func anyPatternTest(name string, patterns []string) findTest {
	var test findTest
	for i, pattern := range patterns {
		if i > 0 {
			test = append(test, "-o")
		}
		test = append(test, name, pattern)
	}
	return test.bracketed()
}

func (t findTest) bracketed() findTest {
	if len(t) == 0 {
		return nil
	}
	return slices.Concat(findTest{"("}, t, findTest{")"})
}

func (t findTest) and(other findTest) findTest { return slices.Concat(t, other) }

func (t findTest) or(other findTest) findTest {
	if len(t) == 0 || len(other) == 0 {
		return nil
	}
	return slices.Concat(t, findTest{"-o"}, other).bracketed()
}

func (t findTest) not() findTest {
	if len(t) == 0 {
		return findTest{"-false"}
	}
	return slices.Concat(findTest{"!"}, t.bracketed())
}

func (s search) narrowed(test findTest) search {
	s.test = s.test.and(test)
	return s
}

// listed returns a gap for the paths that a search finds.
func (t *translator) listed(s search) string {
	if !isRooted(s.root.text, t.frame.place) && !strings.HasPrefix(s.root.text, markOpen) && s.root.text != "." {
		s.root.text = "./" + s.root.text // so that a pattern for a whole path finds a slash before each name
	}
	args := append([]field{s.root}, flags("-mindepth", strconv.Itoa(s.minDepth))...)
	if s.maxDepth != anyDepth {
		args = append(args, flags("-maxdepth", strconv.Itoa(s.maxDepth))...)
	}
	if s.skipsHistory {
		args = append(args, flags("-name", ".git", "-prune", "-o")...)
	}
	t.spend(wordCost * len(s.test))
	return t.outputOf(t.command("find", slices.Concat(args, flags(s.test...), flags("-print")), ""))
}

// splitPattern returns the folder and the last name of a path.
func splitPattern(text string) (folder field, name string) {
	slash := strings.LastIndexByte(text, '/') + 1
	if slash == 0 {
		return field{text: "."}, text
	}
	return field{text[:slash], strings.ContainsAny(text[:slash], "*?")}, text[slash:]
}

func (t *translator) isFolderToday(path field) bool {
	absolute := t.resolve(t.scope.dir, path, t.frame.place)
	if hasMark(absolute.text) || t.frame.place != Local {
		return false
	}
	info, err := os.Stat(t.system.Spell(absolute.text))
	return err == nil && info.IsDir()
}
