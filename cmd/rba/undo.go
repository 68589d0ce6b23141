package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/rba/rba/internal/english"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/internal/undo"
	"github.com/rba/rba/sdk"
)

func (a *app) undoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Put back the files that a command of Claude's deleted or overwrote",
		Long: `command-guard saves a copy of unsaved work before a command destroys it. undo puts back the
files of the latest such command, or those of the copy with an ID. Run it again to go further back.

It first saves whatever it replaces, as a copy of its own. It passes over a copy whose command
never ran. Committed files that the command deleted along with them come back from git.`,
		Example: `  rba undo
  rba undo --list
  rba undo 5f3a9c1e --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	dir, format := projectFlag(cmd), formatFlag(cmd)
	list := cmd.Flags().Bool("list", false, "show the project's copies, or the files of the one with the ID")
	dryRun := cmd.Flags().Bool("dry-run", false, "show what would be put back, and change nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		root, err := dir()
		if err != nil {
			return err
		}
		home, _ := os.UserHomeDir() // the store says so if it needs one
		project := undo.Project{Root: sdk.RealPath(root)}
		if project.Store, err = saved.Open(os.Getenv(saved.StateVariable), home, project.Root); err != nil {
			return err
		}
		switch {
		case *list:
			return a.listCopies(cmd.Context(), project, args, *format == "json")
		case *format == "json":
			return errors.New("--format json goes with --list")
		}
		return a.undo(cmd.Context(), project, args, *dryRun)
	}
	return cmd
}

func (a *app) undo(ctx context.Context, project undo.Project, ids []string, dryRun bool) error {
	var c saved.Copy
	var err error
	if len(ids) > 0 {
		c, err = project.Find(ids[0])
	} else if c, err = project.Latest(ctx); errors.Is(err, undo.ErrNothing) {
		a.out.linef("There is nothing to undo in %s.", plain(project.Root))
		if n := len(project.Copies()); n > 0 {
			a.out.linef("rba undo --list shows its %s, and rba undo ID puts one back anyway.", countCopies(n))
		} else {
			a.out.otherProjects(project)
		}
		a.out.linef("Committed files are not copied. git status shows any that are gone, and git restore brings them back.")
		return nil
	}
	if err != nil {
		return err
	}
	plan, err := project.Plan(ctx, c)
	if err != nil {
		return err
	}
	var result undo.Result
	if !dryRun {
		if result, err = project.Apply(ctx, plan); err != nil {
			return err
		}
	}
	a.out.undone(project, plan, result, dryRun)
	return nil
}

func countCopies(n int) string {
	if n == 1 {
		return "1 copy"
	}
	return strconv.Itoa(n) + " copies"
}

func (p *printer) undone(project undo.Project, plan undo.Plan, result undo.Result, dryRun bool) {
	c := plan.Copy
	origin := fmt.Sprintf("copy %s, saved %s before `%s`", c.ID, c.Time.Local().Format(minuteFormat), plain(c.Command))
	switch {
	case len(plan.Restore)+len(plan.Stage)+len(plan.FromGit) == 0:
		p.linef("Nothing is missing from %s.", origin)
	case dryRun:
		p.linef("Would restore from %s:", origin)
	default:
		p.linef("%s from %s:", p.good("Restored"), origin)
	}
	p.savedFiles(project, plan.Restore, maxFilesShown)
	for _, f := range plan.Stage {
		if f.IndexMode != "" {
			p.savedFiles(project, []saved.File{f}, 1)
		}
	}
	if len(plan.FromGit) > 0 {
		p.linef("  %s", p.faint(english.Count(len(plan.FromGit), "committed file")+", from git"))
	}
	for _, f := range result.Unstaged {
		p.warning(fmt.Sprintf("%s has other changes staged now, so what was staged before is left in %s",
			pathFrom(project.Root, string(f.Path)), project.Store.Place(c, f)))
	}
	if len(plan.Leave) > 0 {
		p.linef("Left %s that changed later, and that the command did not delete. The copy is in %s.",
			english.Count(len(plan.Leave), "file"), plain(project.Store.Folder(c)))
	}
	if id := result.Replaced.ID; id != "" {
		p.linef("It replaced %s, which %s puts back.", english.Count(result.Replaced.Files, "file"), p.accent("rba undo "+id))
	}
}

const maxFilesShown = 20

func (p *printer) savedFiles(project undo.Project, files []saved.File, limit int) {
	for _, f := range files[:min(len(files), limit)] {
		name := plain(pathFrom(project.Root, string(f.Path)))
		if f.IndexMode != "" {
			name += p.faint(" (as it was staged)")
		}
		p.linef("  %s", name)
	}
	if len(files) > limit {
		p.linef("  and %d more", len(files)-limit)
	}
}

// A listedCopy is one in rba undo --list.
type listedCopy struct {
	ID       string        `json:"id"`
	Time     time.Time     `json:"time"`
	Command  string        `json:"command"`
	Files    int           `json:"files"`
	Bytes    int64         `json:"bytes"`
	Standing undo.Standing `json:"state"`
	Folder   string        `json:"folder"`
	// Paths is there only where one copy is listed.
	Paths []saved.Path `json:"paths,omitempty"`
}

func (a *app) listCopies(ctx context.Context, project undo.Project, ids []string, asJSON bool) error {
	copies := project.Copies()
	var files []saved.File
	if len(ids) > 0 {
		c, err := project.Find(ids[0])
		if err != nil {
			return err
		}
		if files, err = project.Store.Files(c); err != nil {
			return err
		}
		copies = []saved.Copy{c}
	}
	listed := []listedCopy{}
	for _, c := range copies {
		standing, err := project.Standing(ctx, c)
		if err != nil {
			a.err.warning(err.Error())
			continue
		}
		entry := listedCopy{c.ID, c.Time, c.Command, c.Files, c.Bytes, standing, project.Store.Folder(c), nil}
		for _, f := range files {
			entry.Paths = append(entry.Paths, f.Path)
		}
		listed = append(listed, entry)
	}
	if asJSON {
		return a.out.json(listed)
	}
	a.out.copies(project, listed)
	if len(files) > 0 {
		a.out.linef("%s", a.out.bold("Its files"))
		a.out.savedFiles(project, files, len(files))
	}
	return nil
}

func (p *printer) copies(project undo.Project, listed []listedCopy) {
	if len(listed) == 0 {
		p.linef("No copy has been saved in %s.", plain(project.Root))
		p.otherProjects(project)
		return
	}
	p.linef("%s  %s", p.bold("Saved copies"), p.faint(project.Store.Dir))
	rows := [][]string{{"id", "saved", "files", "state", "before"}}
	for _, c := range listed {
		rows = append(rows, []string{
			c.ID, c.Time.Local().Format(minuteFormat), strconv.Itoa(c.Files), string(c.Standing), c.Command,
		})
	}
	p.table(rows, len(rows[0]))
}

// maxProjectsShown is how many other projects are named.
const maxProjectsShown = 5

// otherProjects helps someone who is in the wrong folder, or whose project has been moved or deleted.
func (p *printer) otherProjects(project undo.Project) {
	rows := [][]string{{"id", "saved", "project", "before"}}
	shown := map[saved.Path]bool{}
	for _, c := range project.Store.List() {
		if !shown[c.Project] && len(shown) < maxProjectsShown {
			shown[c.Project] = true
			rows = append(rows, []string{c.ID, c.Time.Local().Format(minuteFormat), string(c.Project), c.Command})
		}
	}
	if len(shown) > 0 {
		p.linef("%s  %s", p.bold("The latest copies of other projects"), p.faint(project.Store.Dir))
		p.table(rows, len(rows[0]))
	}
}
