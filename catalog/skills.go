package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
)

// OpenSource is [Open] for a folder that someone has named as a place to install from. There, skills
// with no manifest make a plugin too. Elsewhere they do not, since many a project has some.
func OpenSource(dir string) (*Catalog, error) {
	c, err := OpenAny(dir)
	if err != nil || !c.isEmpty() {
		return c, err
	}
	name, byFolder := nameOfFolder(c.Dir), filepath.Base(c.Dir)
	e := c.ReadListed(".", Listing{Name: name})
	if !e.hasComponents() {
		return nil, fmt.Errorf("%s: %w, a plugin, a marketplace, or skills with a SKILL.md", c.Dir, ErrNoCatalog)
	}
	c.Entries, c.otherNames, c.looseSkills = []*Entry{e}, map[string]string{byFolder: name}, true
	return c, nil
}

var notInName = lazy.Regexp(`[^a-z0-9]+`)

// nameOfFolder names a plugin that has no manifest. Many are called skills, so those take their owner's name too.
func nameOfFolder(dir string) string {
	name := filepath.Base(dir)
	if name == claude.Skills.Folder {
		name = filepath.Base(strings.TrimSuffix(filepath.Dir(dir), places.Dir)) + "-" + name
	} else if IsSafeName(name) {
		return name
	}
	return cmp.Or(strings.Trim(notInName().ReplaceAllString(strings.ToLower(name), "-"), "-"), claude.Skills.Folder)
}

// Skill returns an entry of just one skill, from a folder of skills that has no manifest.
func (c *Catalog) Skill(name string) (*Entry, bool) {
	if !c.looseSkills {
		return nil, false
	}
	for _, dir := range c.Entries[0].skills {
		if path.Base(dir) == name {
			e := readPlugin(c, pluginPlace{dir: ".", listing: Listing{Name: name}})
			e.becomeSkill(dir)
			return e, true
		}
	}
	return nil, false
}

// becomeSkill makes the entry just the skill in one of its folders.
func (e *Entry) becomeSkill(dir string) {
	page, _ := e.ReadFile(path.Join(dir, claude.SkillFile)) // installing reports a file that cannot be read
	e.Meta.Description = cmp.Or(e.Meta.Description, layout.ParsePage(string(page)).Get("description"))
	e.skills, e.isOneSkill = []string{dir}, true
}

// findSkills looks for the skills of a plugin that does not say where they are, in the places that
// collections of skills use. The first that has any counts.
func (e *Entry) findSkills() {
	if e.manifest != nil || len(e.Declared(claude.Skills.Key)) > 0 {
		return
	}
	folder, err := fs.Sub(e.Catalog.FS, e.Dir)
	if err != nil {
		return
	}
	for _, patterns := range [][]string{{"skills/*", "skills/*/*"}, {"."}, {"*", "*/*"}} {
		for _, pattern := range patterns {
			files, _ := fs.Glob(folder, path.Join(pattern, claude.SkillFile)) // the patterns are sound
			for _, file := range files {
				dir := path.Dir(file)
				isHidden := strings.HasPrefix(dir, ".") && dir != "."
				isInSkill := slices.Contains(e.skills, path.Dir(dir))
				if !isHidden && !isInSkill && path.Dir(dir) != "tests" {
					e.skills = append(e.skills, dir)
				}
			}
		}
		if slices.Equal(e.skills, []string{"."}) && len(e.Handlers) == 0 {
			e.becomeSkill(".")
		}
		if len(e.skills) > 0 {
			return
		}
	}
}

// hasComponents reports whether a folder with no manifest has skills, commands, agents or output styles.
func (e *Entry) hasComponents() bool {
	return len(e.skills) > 0 || slices.ContainsFunc(claude.ComponentKinds, func(kind claude.ComponentKind) bool {
		pages, _ := fs.Glob(e.Catalog.FS, kind.Folder+"/*.md") // the pattern is sound
		return kind != claude.Skills && len(pages) > 0
	})
}
