package effect

import (
	"encoding/json"
)

// folderSettings are the folders that Claude Code's settings open.
type folderSettings struct{ added, memories []string }

func (c *Call) folderSettings() *folderSettings {
	if c.places.settings != nil {
		return c.places.settings
	}
	files := []string{join(c.event.ConfigDir(), "settings.json"), join(c.Root(), ".claude/settings.local.json")}
	// What a repository commits cannot loosen a guard that the user installed for themselves.
	if !c.event.InstalledForUser() {
		files = append(files, join(c.Root(), ".claude/settings.json"))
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
	c.places.settings = found
	return found
}
