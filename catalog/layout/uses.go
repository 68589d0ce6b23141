package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// Uses are the files of a plugin that are needed where it is installed. A file may be needed both ways.
type Uses struct {
	// InComponents are the files of its skills, commands and agents, which work from any folder.
	InComponents map[string]bool
	// InPlace are those that are looked for in the plugin's own folder.
	InPlace map[string]bool
	// ByHooks are the files in place that a handler names, or that one of these names in turn.
	ByHooks map[string]bool
	// Rooted are the skills with a script that looks outside the skill, and so has to run in place.
	Rooted map[*Component]bool
}

// Needs reports whether a file is needed at all.
func (u Uses) Needs(file string) bool { return u.InComponents[file] || u.InPlace[file] }

// Uses follows the paths in a plugin's commands and components to the files that they need.
//
// Code can compute a path, so the doubt goes to keeping: a folder at the top is needed whole once
// any code in place has its name as a word. Only tests, docs and the like have to be named by a path.
// With keepAll, everything but those is needed.
func (p *Plugin) Uses(commands []string, keepAll bool) Uses {
	s := &search{Plugin: p, named: map[string]bool{}, inPlace: map[*Component]bool{}, reached: map[reach]bool{}}
	s.words, s.fileNames = map[string]bool{}, map[string]bool{}
	s.Uses = Uses{InComponents: map[string]bool{}, InPlace: map[string]bool{}, Rooted: map[*Component]bool{}}
	s.followCode(use{file: "handlers", named: true}, strings.Join(commands, "\n"))
	s.finish()
	s.ByHooks = maps.Clone(s.named)
	s.keepsAll = s.keepsAll || keepAll
	for _, file := range p.Paths {
		if c := p.Owner(file); c != nil && isPartOf(c, file) {
			s.need(use{file: file, inComponent: true})
		}
	}
	for s.finish(); s.addImplied(); {
		s.finish()
	}
	for _, file := range p.Paths {
		if s.keepsAll && s.isOrdinary(file) {
			s.InPlace[file] = true
		}
	}
	return s.Uses
}

// isPartOf holds for the files of a component that need not be named.
func isPartOf(c *Component, file string) bool {
	if c.Path == "." {
		return !isTestOfSkill(file) && !isAboutTheRepository(file)
	}
	return c.Kind != claude.Skills || !isTestOfSkill(Within(c.Path, file))
}

// A use is one way in which a file is needed.
type use struct {
	file        string
	inComponent bool
	// named is set when a path leads to this very file, and not merely to its folder.
	named bool
}

type search struct {
	*Plugin
	Uses
	pending []use
	named   map[string]bool
	inPlace map[*Component]bool
	reached map[reach]bool
	// words are all those in the code that is in place.
	words map[string]bool
	// fileNames are the parts of the paths in the code that is named, wherever those lead.
	fileNames map[string]bool
	// hasCode is set once a script is in place, and keepsAll once code could reach any file at the top.
	hasCode, keepsAll bool
}

func (s *search) need(u use) {
	switch {
	case u.inComponent && !s.InComponents[u.file]:
		s.InComponents[u.file] = true
	case u.inComponent:
		return
	case u.named && !s.named[u.file]:
		s.InPlace[u.file], s.named[u.file] = true, true
	case !s.InPlace[u.file]:
		s.InPlace[u.file] = true
	default:
		return
	}
	s.pending = append(s.pending, u)
}

// maxRead is the most of a file that is searched for paths, in bytes.
const maxRead = 4 << 20

// finish reads the files that have become needed, and those that they need.
func (s *search) finish() {
	for len(s.pending) > 0 {
		u := s.pending[0]
		s.pending = s.pending[1:]
		if isInert(u.file) {
			continue
		}
		data := s.Read(u.file)
		text := string(data[:min(len(data), maxRead)])
		switch script := IsScript(u.file, data); {
		case !IsText(data):
		case u.inComponent && path.Base(u.file) == "README.md": // it is for people, who follow only its links
			s.follow(u, slices.DeleteFunc(Mentions(text), func(m Mention) bool { return !m.Climbs() }))
		case !script && u.inComponent:
			s.follow(u, Mentions(text))
		case !script && isProse(u.file):
			if u.named && !IsDevelopment(u.file) { // a manual links to everything
				s.follow(u, Mentions(text))
			}
		case u.inComponent:
			s.followSkillScript(u, text)
		default:
			if script {
				s.addNeighbours(u.file)
			}
			s.followCode(u, text)
		}
	}
}

// addNeighbours adds what a script in place may load without a path: its skill, or its folder.
func (s *search) addNeighbours(script string) {
	s.hasCode = true
	switch c := s.Owner(script); {
	case c != nil && c.Path != ".":
		s.putInPlace(c)
	case IsDevelopment(script):
		for _, file := range s.Below(path.Dir(script)) {
			if path.Dir(file) == path.Dir(script) && path.Ext(file) == path.Ext(script) && !isTest(path.Base(file)) {
				s.need(use{file: file})
			}
		}
	default:
		s.words[stemOf(topOf(script))] = true
	}
}

func (s *search) putInPlace(skill *Component) {
	if s.inPlace[skill] {
		return
	}
	s.inPlace[skill] = true
	for _, file := range s.Below(skill.Path) {
		if isPartOf(skill, file) {
			s.need(use{file: file})
		}
	}
}

func stemOf(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem
}

// isInert holds for files whose words say nothing of what runs: a manifest also names its tests and tools.
func isInert(file string) bool {
	isManifest := slices.Contains(loadedByInterpreters, topOf(file)) && !IsScript(topOf(file), nil)
	describesPlugin := isAboutTheRepository(file) && path.Base(file) == path.Base(claude.PluginFile)
	return isManifest || describesPlugin || legalNotice().MatchString(file)
}

var (
	word       = lazy.Regexp(`[\w-]+`)
	comment    = lazy.Regexp(`(?m)^\s*(#|//|/\*|\* |REM ).*$`)
	entersRoot = lazy.Regexp(`(?im)(^|&&|;)\s*(cd|pushd)\s+\S*(root|dir)|chdir\(.*(root|dir)`)
	// runsRoot finds the plugin's folder being entered or given to a tool, which then finds files by itself.
	runsRoot = lazy.Regexp(`(?i)(\bcd|pushd|go run|node|bun|python3?` +
		`|-C|-project|-directory|-prefix|-from|-manifest-path)` +
		`[ =]"?\$\{?\w*plugin_root\}?"?(\s|$|/Cargo)`)
	keptInName = lazy.Regexp(`(?i)(dir|folder|path|docs?)\w*\s*=\s*["'](\w+)/?["']`)
)

func (s *search) followCode(u use, code string) {
	code = comment().ReplaceAllString(code, "")
	skill := s.Owner(u.file)
	for _, w := range word().FindAllString(code, -1) {
		if skill == nil || skill.Path == "." || !s.Exists(path.Join(skill.Path, w)) {
			s.words[w] = true
		}
	}
	if slices.Contains([]string{".ps1", ".cmd", ".bat"}, path.Ext(u.file)) {
		code = strings.ReplaceAll(code, `\`, "/")
	}
	mentions := Mentions(withSlashes(code))
	if entersRoot().MatchString(code) {
		for i, m := range mentions {
			if m.Anchor == Bare {
				mentions[i].Anchor = Nearby
			}
		}
	}
	for _, match := range keptInName().FindAllStringSubmatch(code, -1) {
		if isDocs(match[2]) {
			mentions = append(mentions, Mention{Path: match[2], Anchor: Nearby})
		}
	}
	for _, m := range mentions {
		s.keepsAll = s.keepsAll || (m.Anchor == PluginRoot && m.Open && m.Path == "")
		if u.named && m.Anchor != Elsewhere {
			for part := range strings.SplitSeq(m.Path, "/") {
				s.fileNames[part] = true
			}
		}
	}
	s.keepsAll = s.keepsAll || runsRoot().MatchString(code)
	s.follow(u, mentions)
}

// followSkillScript puts a whole skill in place when one of its scripts looks beyond it.
func (s *search) followSkillScript(u use, code string) {
	skill := s.Owner(u.file)
	if depth := strings.Count(Within(skill.Path, u.file), "/"); skill.Path != "." && height(code) > depth {
		s.Rooted[skill] = true
		s.putInPlace(skill)
	}
	s.follow(u, slices.DeleteFunc(Mentions(withSlashes(code)), func(m Mention) bool {
		staysInSkill := s.Exists(path.Join(skill.Path, m.Path)) || s.Exists(path.Join(path.Dir(u.file), m.Path))
		return !staysInSkill && m.Anchor != PluginRoot
	}))
}

// addImplied adds what is needed though no path names it, and reports whether there was any.
func (s *search) addImplied() bool {
	for _, file := range s.Paths {
		if !s.InPlace[file] && s.isImplied(file) {
			s.need(use{file: file})
		}
	}
	return len(s.pending) > 0
}

func (s *search) isImplied(file string) bool {
	top := topOf(file)
	switch {
	case slices.Contains(loadedByClient, file), legalNotice().MatchString(file):
		return true
	case slices.Contains(loadedByInterpreters, top):
		return s.hasCode || s.keepsAll
	case strings.HasPrefix(stemOf(file), "test_") && s.words[stemOf(file)]: // a module that is imported
		return true
	case IsDevelopment(file): // its path may be put together in steps
		return s.words[top] && s.fileNames[path.Base(file)]
	}
	isLoaded := slices.Contains(loadedByClient, top) && s.Owner(file) == nil
	isSpelled := s.words[stemOf(top)] && path.Ext(top) != ".sh" // a shell script is not imported by a word
	return s.isOrdinary(file) && (isSpelled || isLoaded)
}

// isOrdinary holds for a file that is neither its authors' alone nor in a component's own folder.
func (s *search) isOrdinary(file string) bool {
	c := s.Owner(file)
	return !IsDevelopment(file) && (c == nil || c.Path == ".")
}
