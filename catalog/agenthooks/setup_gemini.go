package agenthooks

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
)

func (s *Setup) inspectGemini() {
	if isBelow(s.site.Project, s.site.Start) {
		s.holdAll(Obstacle{
			Rule: StartedInSubfolder, Message: "started here, Gemini loads none of the hooks in this file",
			Hint: "start it in " + s.site.Project + "; hooks installed with --scope user fire in subfolders too",
		}, "project")
	}
	if !s.geminiTrusts() { // it then runs not even the user's own
		s.holdAll(s.untrusted("start gemini in the project and trust the folder; --skip-trust starts it without hooks"))
	}
	turnedOffIn := "" // the last file that has the setting decides
	var disabled []string
	for _, file := range s.Files {
		if enabled := file.Doc.Root.Find("/hooksConfig/enabled"); isFalse(enabled) {
			turnedOffIn = file.Path
		} else if enabled != nil {
			turnedOffIn = ""
		}
		for _, name := range file.Doc.Root.Find("/hooksConfig/disabled").Items() {
			disabled = append(disabled, name.Str())
		}
	}
	if turnedOffIn != "" {
		s.holdAll(s.turnedOff("hooksConfig.enabled", turnedOffIn))
	}
	for _, file := range s.Files {
		held := slices.DeleteFunc(slices.Clone(file.Handlers), func(h *Loaded) bool {
			var name string
			_ = json.Unmarshal(h.Handler.Other["name"], &name) // it need not have one
			return !slices.Contains(disabled, cmp.Or(name, h.Handler.Command))
		})
		s.hold(file, held, Obstacle{
			Rule: "disabled-in-agent", Message: "hooksConfig.disabled names this hook, so Gemini does not run it",
			Hint: "turn it on with /hooks enable",
		})
	}
}

// geminiTrusts goes by the longest rule that covers the project.
func (s *Setup) geminiTrusts() bool {
	if set := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); set == "true" || set == "false" {
		return set == "true"
	}
	if isFalse(readJSON(filepath.Join(s.folder, s.Agent.HooksFile)).Find("/security/folderTrust/enabled")) {
		return true
	}
	rules := cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(s.folder, "trustedFolders.json"))
	longest, trusts := "", false
	for _, rule := range readJSON(rules).Members() {
		folder := rule.Key.Text
		if rule.Str() == "TRUST_PARENT" {
			folder = filepath.Dir(folder)
		}
		if s.isIn(folder) && len(rule.Key.Text) > len(longest) {
			longest, trusts = rule.Key.Text, rule.Str() != "DO_NOT_TRUST"
		}
	}
	return trusts
}
