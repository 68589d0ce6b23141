package install

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
)

const skillFile = claude.SkillFile

// claimNames checks that no new skill, command or agent goes by the name of one in another file,
// which the client would then drop without a word.
func (f *filePlan) claimNames(wanted []catalog.File) {
	fresh := map[string]string{}
	for _, file := range wanted {
		if name := calledAs(file.Path, file.Data); name != "" && f.owned[file.Path] == nil {
			fresh[name] = file.Path
		}
	}
	if len(fresh) == 0 || f.adopts {
		return
	}
	for _, other := range append(f.scope.namedFiles(), f.writes...) {
		if own := fresh[calledAs(other.Path, other.Data)]; own != "" && own != other.Path && f.owned[other.Path] == nil {
			f.clashes[other.Path] = f.name
		}
	}
}

// namedFiles reads the skills, commands and agents that the scope has now.
func (s *Scope) namedFiles() []catalog.File {
	fsys := os.DirFS(s.Dir)
	var files []catalog.File
	for _, pattern := range []string{"skills/*/" + skillFile, "commands/*.md", "agents/*.md", "agents/*/*.md"} {
		names, _ := fs.Glob(fsys, pattern) // the patterns are sound
		for _, name := range names {
			data, _ := catalog.ReadFile(fsys, name) // an agent that cannot be read has no name
			files = append(files, catalog.File{Path: name, Data: data})
		}
	}
	return files
}

// calledAs returns what a file is invoked by, or "". Skills and commands share their names.
func calledAs(file string, data []byte) string {
	switch dir, base := path.Dir(file), path.Base(file); {
	case path.Dir(dir) == "skills" && base == skillFile:
		return "/" + path.Base(dir)
	case dir == "commands":
		return "/" + strings.TrimSuffix(base, ".md")
	case inFolder("agents", file):
		return layout.ParsePage(string(data)).Get("name")
	}
	return ""
}
