package effect

import (
	"encoding/json"

	"github.com/rba/rba/internal/places"
)

// folderSettings are the folders that Claude Code's settings open.
type folderSettings struct{ added, memories []string }

func (c *Call) folderSettings() *folderSettings {
	if c.folders.settings != nil {
		return c.folders.settings
	}
	files := []string{join(c.event.ConfigDir(), places.Settings), join(c.Root(), places.ProjectLocalSettings)}
	// What a repository commits cannot loosen a guard that the user installed for themselves.
	if !c.event.InstalledForUser() {
		files = append(files, join(c.Root(), places.ProjectSettings))
	}
	found := &folderSettings{}
	for _, file := range files {
		var settings struct {
			AutoMemoryDirectory string `json:"autoMemoryDirectory"`
			Permissions         struct {
				AdditionalDirectories []string `json:"additionalDirectories"`
			} `json:"permissions"`
		}
		// Claude Code takes no folders from a file that is missing or broken either.
		text, _ := readSmallFile(file)
		if json.Unmarshal([]byte(text), &settings) != nil {
			continue
		}
		for _, folder := range settings.Permissions.AdditionalDirectories {
			found.added = append(found.added, c.Resolve(folder))
		}
		if settings.AutoMemoryDirectory != "" {
			found.memories = append(found.memories, c.Resolve(settings.AutoMemoryDirectory))
		}
	}
	c.folders.settings = found
	return found
}
