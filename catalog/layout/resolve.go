package layout

import (
	"path"
	"slices"
	"strings"
)

// follow adds the files that the paths in a needed file lead to.
func (s *search) follow(from use, mentions []Mention) {
	for _, m := range mentions {
		target, files := s.resolve(from.file, m)
		if len(files) > 1 && s.isRepeat(from, m, target) {
			continue
		}
		for _, file := range files {
			if !s.isMeant(from, m, target, file) {
				continue
			}
			stays := from.inComponent && m.Anchor != PluginRoot && s.Owner(file) != nil
			s.need(use{file: file, inComponent: stays, named: !strings.HasPrefix(file, target+"/")})
		}
	}
}

// A reach is all that decides which files of a folder a mention needs.
type reach struct {
	from        use
	mention     Mention
	target      string
	withinSkill bool
}

// isRepeat spares the work of going through a large folder for each of the many files that name it.
func (s *search) isRepeat(from use, m Mention, target string) bool {
	r := reach{from: from, mention: m, target: target, withinSkill: s.Owner(from.file) == s.Owner(target)}
	r.from.file, r.mention.Start = path.Ext(from.file), 0
	seen := s.reached[r]
	s.reached[r] = true
	return seen
}

// resolve returns what a mention in a file would lead to from the nearest folder in which it leads anywhere.
func (s *search) resolve(from string, m Mention) (target string, files []string) {
	if m.Anchor == Elsewhere {
		return "", nil
	}
	dir := path.Dir(from)
	if m.Anchor == PluginRoot {
		dir = "."
	}
	for ; ; dir = path.Dir(dir) {
		target = path.Join(dir, m.Path)
		if files = s.filesAt(target, m); len(files) > 0 || dir == "." {
			break
		}
	}
	if rest := strings.TrimLeft(m.Path, "./"); len(files) == 0 && m.Climbs() { // it starts from a folder further down
		return rest, s.filesAt(rest, m)
	}
	return target, files
}

func (s *search) filesAt(target string, m Mention) []string {
	switch {
	case strings.Trim(m.Path, "./") == "" || target == ".":
		return nil
	case s.Has(target):
		return []string{target}
	case s.Exists(target):
		return s.Below(target)
	case s.Has(path.Dir(target)): // the next argument of a call was taken for a part of the path
		return []string{path.Dir(target)}
	case m.Open && (path.Dir(target) != "." || strings.ContainsAny(target, "-_.")):
		return s.startingWith(target)
	}
	// An import leaves out the extension, and a name may go on after a space.
	longer := slices.Concat(s.startingWith(target+"."), s.startingWith(target+" "))
	return slices.DeleteFunc(longer, func(file string) bool {
		return testFile().MatchString(path.Base(file)) || !strings.Contains(m.Path, "/")
	})
}

// isMeant reports whether a mention is about a file of the plugin. Words such as README.md and tests/
// are more often about the user's project.
func (s *search) isMeant(from use, m Mention, target, file string) bool {
	isWholeFolder := strings.HasPrefix(file, target+"/")
	isOwn := m.Anchor == PluginRoot || m.Climbs()
	// To a skill, ./docs and $ROOT/README.md are as likely to be the project's.
	if isDoubtful := isWholeFolder || isAboutTheRepository(file); !from.inComponent || !isDoubtful {
		isOwn = isOwn || m.Anchor == Nearby || m.Anchor == SkillFolder || strings.HasPrefix(m.Path, "./")
	}
	c := s.Owner(file)
	switch {
	case m.Anchor == SkillFolder && c != nil && c == s.Owner(from.file):
		return true
	case isAboutTheRepository(file) && (c == nil || c.Path == "."):
		return isOwn && (from.named || from.inComponent)
	case c == nil && !isOwn && isProse(from.file) && !isWholeFolder:
		return !m.Open && isTelling(m.Path)
	case c != nil && !isPartOf(c, file): // a skill's tests
		return (isOwn || c == s.Owner(from.file)) && !isPartOf(c, target)
	case c == nil && isTest(file) && isWholeFolder:
		return isOwn && isTest(target) && (from.named || from.inComponent)
	}
	return isOwn || (!isWholeFolder && !m.Open)
}

// isTelling holds for a path that a page is unlikely to share with the user's project by chance.
func isTelling(name string) bool {
	return (strings.Contains(name, "/") && topOf(name) != "src" && !isTest(name)) || path.Ext(name) == ".sh"
}
