package validate

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Annotation returns the workflow command with which GitHub Actions shows a finding on its line.
// The finding's File should be relative to the repository.
func (f Finding) Annotation() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	level, text := string(f.Severity), f.Message+"\nhint: "+f.Hint
	if f.Waiver != "" {
		text = f.Message + "\nwaived: " + f.Waiver
	}
	if f.Severity == Info || f.Waiver != "" {
		level = "notice"
	}
	place := fmt.Sprintf("line=%d,col=%d", f.Line, f.Column)
	if f.EndLine == f.Line {
		place += fmt.Sprintf(",endColumn=%d", f.EndColumn)
	}
	return fmt.Sprintf("::%s file=%s,%s,title=%s::%s",
		level, property.Replace(filepath.ToSlash(f.File)), place, property.Replace(f.Rule), data.Replace(text))
}
