package doctor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/layers"
)

func systemManagedSettings() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode/managed-settings.json"
	case "windows":
		return `C:\Program Files\ClaudeCode\managed-settings.json`
	}
	return "/etc/claude-code/managed-settings.json"
}

// checkSwitches reports the settings and variables that turn hooks off, and whether all are.
func (c *checkup) checkSwitches() (allOff bool) {
	c.checkDisabledByName()
	if managed := readSettings(cmp.Or(c.ManagedSettings, systemManagedSettings())); managed != nil {
		for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
			if value := managed.doc.Root.Get(key); value.Is(jsondoc.Bool) && value.Text == "true" {
				c.report(managed.at(value.Key), validate.Error, "hooks-disabled",
					"your organisation sets "+key+", so none of these hooks runs",
					"ask whoever manages Claude Code there")
				return true
			}
		}
	}
	for _, file := range slices.Backward(c.files) {
		value := file.doc.Root.Get("disableAllHooks")
		if file.dropped || !value.Is(jsondoc.Bool) {
			continue
		}
		if value.Text == "true" {
			c.report(file.at(value.Key), validate.Error, "hooks-disabled",
				"disableAllHooks turns off every hook, in every scope and plugin",
				"remove it, and turn single hooks off with rba disable")
		}
		return value.Text == "true"
	}
	return false
}

func (c *checkup) checkDisabledByName() {
	const variable = layers.DisableVariable
	names := layers.Disabled(c.env[variable])
	var setIn place
	severity := validate.Warning
	for _, file := range c.files {
		if value := file.doc.Root.Get("env").Get(variable); value != nil && !file.dropped {
			setIn, severity = file.at(value), validate.Warning
			if file.scope.Name == install.Project { // it turns the hook off for everyone, behind the lock's back
				severity = validate.Error
			}
		}
	}
	for _, h := range c.handlers {
		if h.folder != "" && (slices.Contains(names, h.hook) || slices.Contains(names, filepath.Base(h.folder))) {
			c.report(cmp.Or(setIn, place{file: h.start.file}), severity, "disabled-by-variable",
				fmt.Sprintf("%s=%s keeps %s from running", variable, c.env[variable],
					h.hook), "unset it, or take that name out of it")
		}
	}
}
