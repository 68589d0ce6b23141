package agenthooks

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

func (s *Setup) inspectCopilot() {
	if repo, _ := sdk.FindRepository(s.site.Project); isBelow(repo.Root, s.site.Project) {
		s.holdAll(Obstacle{
			Rule: StartedInSubfolder, Message: "Copilot loads only the settings at the top of the repository",
			Hint: "install the hooks in " + repo.Root + " too",
		})
	}
	folders := readJSON(filepath.Join(s.folder, "config.json")).Get("trustedFolders").Items()
	isTrusted := slices.ContainsFunc(folders, func(folder *jsondoc.Node) bool { return s.isIn(folder.Str()) })
	if !isTrusted && os.Getenv("COPILOT_ALLOW_ALL") != "true" {
		s.holdAll(s.untrusted("start copilot in the project's root, and have it remember that you trust the folder"))
	}
	for _, name := range []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"} {
		if off := readJSON(filepath.Join(s.site.Project, name)).Get("disableAllHooks"); off != nil && off.Text == "true" {
			s.holdAll(s.turnedOff("disableAllHooks", name))
		}
	}
}
