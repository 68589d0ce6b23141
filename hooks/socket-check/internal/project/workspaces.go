package project

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/rba/rba/sdk"
)

// IsWorkspace reports whether an npm name belongs to a package of the monorepo that holds dir.
func (p *Project) IsWorkspace(name, dir string) bool {
	if p.workspaces == nil {
		p.workspaces = map[string]map[string]bool{}
	}
	for dir := range upwards(dir) {
		if !sdk.Within(p.Root, dir) {
			break
		}
		if p.workspaces[dir] == nil {
			p.workspaces[dir] = workspaceNames(dir)
		}
		if p.workspaces[dir][name] {
			return true
		}
	}
	return false
}

func workspaceNames(dir string) map[string]bool {
	names := map[string]bool{}
	for _, glob := range workspaceGlobs(dir) {
		// Two levels stand in for **, since a walk of the whole tree could take seconds.
		for _, levels := range []string{"*", "*/*"} {
			files, _ := filepath.Glob(filepath.Join(dir, strings.ReplaceAll(glob, "**", levels), "package.json"))
			for _, file := range files {
				var manifest struct{ Name string }
				if json.Unmarshal([]byte(read(file)), &manifest) == nil {
					names[manifest.Name] = true
				}
			}
			if !strings.Contains(glob, "**") {
				break
			}
		}
	}
	return names
}

func workspaceGlobs(dir string) []string {
	var manifest struct{ Workspaces json.RawMessage }
	_ = json.Unmarshal([]byte(read(dir, "package.json")), &manifest)
	globs := quotedIn(string(manifest.Workspaces)) // a list, or Yarn's {"packages": [...]}
	for line := range strings.Lines(read(dir, "pnpm-workspace.yaml")) {
		if item, ok := strings.CutPrefix(strings.TrimSpace(withoutComment(line)), "- "); ok {
			globs = append(globs, unquote(item))
		}
	}
	return globs
}
