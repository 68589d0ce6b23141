package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/sdk"
)

// An inventory is what one of several projects has installed.
type inventory struct {
	Installed []installedEntry `json:"installed"`
}

type installedEntry struct {
	install.Installed
	// Modes sums up, for each hook, what its rules do.
	Modes map[string]string `json:"modes"`
}

// listEach lists what several projects have installed. The words select by the names of entries and hooks.
func (a *app) listEach(cmd *cobra.Command, projects []project, words []string, format string) error {
	if !cmd.Flags().Changed("installed") {
		return errors.New("several projects go with --installed")
	}
	for _, flag := range append(pages.FilterNames(), "from") {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s takes one --project; with several, select entries by their names", flag)
		}
	}
	results := inEach(projects, func(p project) (inventory, error) { return takeInventory(p.dir, words) })
	if format == "json" {
		return printJSON(a.out, results)
	}
	rows := [][]string{{"project", "entry", "version", "scope", "state"}}
	for _, result := range results {
		if result.err != nil {
			rows = append(rows, []string{result.name, "-", "-", "-", "error"})
			continue
		}
		if len(result.report.Installed) == 0 {
			rows = append(rows, []string{result.name, "-", "-", "-", "not installed"})
		}
		for _, e := range result.report.Installed {
			rows = append(rows, []string{result.name, e.Name, exactVersion(e.Version, e.Digest), string(e.Scope), e.state()})
		}
	}
	a.out.table(rows, len(rows[0]))
	_, err := succeeded(results)
	return err
}

func takeInventory(dir string, words []string) (inventory, error) {
	all, err := install.Locate(dir).Installed()
	found := inventory{Installed: []installedEntry{}}
	for _, entry := range all {
		names := entry.Name + " " + strings.Join(entry.Hooks, " ")
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(names, strings.ToLower(word)) }) {
			continue
		}
		modes := map[string]string{}
		for _, hook := range options.InFolder(os.DirFS(entry.Dir)) {
			modes[hook.Name] = options.Copy{Hook: hook, Project: dir, Entry: entry.Dir, Getenv: os.Getenv}.Stance().String()
		}
		for _, hook := range entry.Disabled {
			modes[hook] = "disabled"
		}
		found.Installed = append(found.Installed, installedEntry{entry, modes})
	}
	return found, err
}

// state names the hooks that do anything but enforce.
func (e installedEntry) state() string {
	if e.IsOff() {
		return "disabled"
	}
	var others []string
	for _, hook := range e.Hooks {
		if mode := e.Modes[hook]; mode != "" && mode != string(sdk.Enforce) {
			others = append(others, hook+": "+mode)
		}
	}
	if len(others) == 0 {
		return "on"
	}
	return strings.Join(others, "; ")
}
