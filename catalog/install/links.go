package install

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// checkDir refuses a project whose .claude is a link to somewhere else.
func (s *Scope) checkDir() error {
	if s.Name != User && !s.inProject(s.Dir) {
		return fmt.Errorf("%s is a symbolic link to %s, and rba changes nothing outside the project",
			s.Dir, sdk.RealPath(s.Dir))
	}
	return nil
}

// checkSettingsLink refuses a link, which may have come with a clone, that would carry a project's
// handlers to the user's own settings or to another project's. Worktrees do share their local ones.
func (s *Scope) checkSettingsLink() error {
	if s.Name == User || s.inProject(s.SettingsPath()) {
		return nil
	}
	target := sdk.RealPath(s.SettingsPath())
	isUsers := samePlace(target, filepath.Join(s.Site.ConfigDir, places.Settings))
	isAnotherProjects := s.Name == Project && filepath.Base(filepath.Dir(target)) == places.Dir
	if isUsers || isAnotherProjects {
		return fmt.Errorf("%s is a symbolic link to %s, where these handlers would run outside this project; "+
			"put a file in its place", s.SettingsPath(), target)
	}
	return nil
}

// checkLinks refuses a file that a symbolic link would place elsewhere. Only a folder at the top,
// such as skills, may be a link: in a project, to another folder of that project.
func (s *Scope) checkLinks(file string) error {
	for name := file; name != "."; name = path.Dir(name) {
		info, err := os.Lstat(s.Path(name))
		if err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
			continue
		}
		atTop := name != file && path.Dir(name) == "."
		leavesProject := s.Name != User && !s.inProject(s.Path(name))
		if !atTop || leavesProject {
			return fmt.Errorf("%s is a symbolic link, and rba does not write or delete through one; move it aside", s.Path(name))
		}
	}
	return nil
}

func (s *Scope) inProject(path string) bool {
	project, target := sdk.RealPath(s.Site.Project), sdk.RealPath(path)
	return target != project && sdk.Within(project, target) && !sdk.Within(filepath.Join(project, ".git"), target)
}
