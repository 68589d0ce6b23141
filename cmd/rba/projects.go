package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rba/rba/sdk"
)

const projectUsage = "the project's `folder` (default: the enclosing git root, else the current folder)"

// A project is a folder that --project named.
type project struct {
	// name is as the user wrote it, and dir is absolute.
	name, dir string
	// missing is set for one of several that is not there, which must not hide the others.
	missing error
}

// projectsFlag adds a --project that can be repeated, and returns the function that gives at least one.
func projectsFlag(cmd *cobra.Command) func() ([]project, error) {
	return addProjectFlag(cmd, projectUsage+"; repeat it for several")
}

// projectFlag adds --project, and returns the function that gives the project's absolute path.
func projectFlag(cmd *cobra.Command) func() (string, error) {
	return onlyProject(cmd, addProjectFlag(cmd, projectUsage))
}

func onlyProject(cmd *cobra.Command, given func() ([]project, error)) func() (string, error) {
	return func() (string, error) {
		projects, err := given()
		if err != nil {
			return "", err
		}
		if len(projects) > 1 {
			return "", fmt.Errorf("%s takes one --project; run it once for each", cmd.CommandPath())
		}
		return projects[0].dir, projects[0].missing
	}
}

func addProjectFlag(cmd *cobra.Command, usage string) func() ([]project, error) {
	given := cmd.Flags().StringArray("project", nil, usage)
	_ = cmd.MarkFlagDirname("project")
	return func() ([]project, error) {
		names := *given
		if len(names) == 0 {
			names = []string{""}
		}
		var projects []project
		for _, name := range names {
			dir, err := projectDir(name)
			if err != nil && len(names) == 1 {
				return nil, err
			}
			if !slices.ContainsFunc(projects, func(p project) bool { return sdk.RealPath(p.dir) == sdk.RealPath(dir) }) {
				projects = append(projects, project{name: filepath.Clean(name), dir: dir, missing: err})
			}
		}
		return projects, nil
	}
}

// startFolder returns the folder in which the user would start the client: the one that they name, or else
// the current one.
func startFolder(cmd *cobra.Command, project string) string {
	if cwd, err := os.Getwd(); err == nil && !cmd.Flags().Changed("project") {
		return cwd
	}
	return project
}

func projectDir(given string) (string, error) {
	dir, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return dir, fmt.Errorf("the project %s is not a folder", dir)
	}
	if repo, ok := sdk.FindRepository(dir); ok && given == "" {
		return repo.Root, nil
	}
	return dir, nil
}

// An ofProject is what a command found in one project, or the error that kept it from looking.
type ofProject[T any] struct {
	project
	report T
	err    error
}

// inEach does a command's work in every project. One that fails does not stop the others.
func inEach[T any](projects []project, work func(project) (T, error)) []ofProject[T] {
	results := make([]ofProject[T], len(projects))
	for i, p := range projects {
		results[i] = ofProject[T]{project: p, err: p.missing}
		if p.missing == nil {
			results[i].report, results[i].err = work(p)
		}
	}
	return results
}

// succeeded returns the results that have a report, and the others' errors as one.
func succeeded[T any](results []ofProject[T]) ([]ofProject[T], error) {
	if len(results) == 1 && results[0].err != nil {
		return nil, results[0].err
	}
	var sound []ofProject[T]
	var errs []error
	for _, result := range results {
		if result.err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", result.name, result.err))
		} else {
			sound = append(sound, result)
		}
	}
	return sound, errors.Join(errs...)
}

// printJSON prints one project's report as it is, and those of several in a list under "projects".
func printJSON[T any](p *printer, results []ofProject[T]) error {
	_, failed := succeeded(results)
	if len(results) > 1 {
		return errors.Join(p.json(map[string][]ofProject[T]{"projects": results}), failed)
	}
	if failed != nil {
		return failed
	}
	return p.json(results[0].report)
}

func (r ofProject[T]) MarshalJSON() ([]byte, error) {
	item := struct {
		Project string `json:"project"`
		Report  *T     `json:"report,omitempty"`
		Error   string `json:"error,omitempty"`
	}{Project: r.dir, Report: &r.report}
	if r.err != nil {
		item.Report, item.Error = nil, r.err.Error()
	}
	return json.Marshal(item)
}
