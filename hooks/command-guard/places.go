package commandguard

import (
	"path"
	"slices"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
)

// judgePlaces objects to effects by where they land, whatever git has saved. It returns those whose
// losses are left to judge.
func (g *guard) judgePlaces() (destroying []*effect.Effect) {
	for _, e := range g.call.Effects {
		var rule string
		var o *objection
		if !e.Optional() {
			rule, o = g.objectToPlace(e)
		}
		if e.IfEmpty != "" && o != nil {
			rule, o = emptyVariableRule, ifEmpty(e)
		}
		g.raise(rule, e.Command, o)
		// Where the options let a command loose outside the project, nothing there is looked into.
		if e.Destroys() && (o == nil || e.Zone() == effect.Project) {
			destroying = append(destroying, e)
		}
	}
	return destroying
}

func ifEmpty(e *effect.Effect) *objection {
	deleted := e.Path
	if e.Sweeps != "" {
		deleted = e.Sweeps
	}
	return refuse("deletes "+shortened(deleted)+" when "+e.IfEmpty+" is empty, and nothing in the command sets it",
		`Write the path out, or check the variable first, as "${`+e.IfEmpty[1:]+`:?}" does in Bash.`)
}

func (g *guard) objectToPlace(e *effect.Effect) (rule string, o *objection) {
	if e.Kind == effect.Delete && (e.Recursive || e.Picked) {
		return recursiveDeleteRule, g.objectToTree(e)
	}
	if o := g.objectToMachine(e); o != nil {
		return machineRule, o
	}
	if e.Kind == effect.Delete || e.Kind == effect.Overwrite {
		return outsideRule, g.objectToOutside(e)
	}
	return "", nil
}

func (g *guard) objectToTree(e *effect.Effect) *objection {
	const narrower = "Name only the folders that need to go, inside the project or the temp directory."
	if e.Zone() == effect.Remote {
		if !e.Guessed && isVitalOnHost(e.Sweeps) {
			return refuse("deletes "+shortened(e.Sweeps)+" on another host or in a container",
				"Name only the folder that needs to go.")
		}
		return nil
	}
	switch swept := e.Sweeps; {
	case e.Guessed: // all that it could reach is copied, except for the history
	case swept == "/":
		return refuse("deletes the whole file system", narrower)
	case g.call.Within(swept, g.call.Home()):
		return refuse("deletes the home folder", narrower)
	case g.call.Within(swept, g.call.Root()):
		return refuse("deletes the whole project", narrower)
	}
	if history, ok := g.takesHistory(e); ok {
		return refuse("deletes the repository's history in "+shortened(history),
			"To start afresh and keep it, use git switch --orphan.")
	}
	return g.objectToOutside(e)
}

// historyFolders are the parts of a .git folder without which commits are gone.
var historyFolders = []string{"objects/pack", "refs/heads", "logs/refs"}

// takesHistory returns the project's .git folder if a delete reaches into its history.
func (g *guard) takesHistory(e *effect.Effect) (string, bool) {
	if !e.Destroys() || e.Total {
		return "", false
	}
	repository, ok := sdk.FindRepository(g.call.Root())
	if !ok {
		return "", false
	}
	dotGit := g.call.Resolve(repository.CommonDir)
	if g.call.Within(path.Join(dotGit, "objects"), e.Path) && (!e.Picked || e.Sweeps != "") {
		return dotGit, !isLeftOver(e.Path)
	}
	return dotGit, slices.ContainsFunc(historyFolders, func(name string) bool {
		folder := path.Join(dotGit, name)
		if !e.Picked {
			return e.Covers(folder)
		}
		if e.Guessed {
			return false
		}
		for file, err := range e.Files(g.event.Context(), folder) {
			if err == nil && e.Surely(file) && !isLeftOver(file) {
				return true
			}
		}
		return false
	})
}

// isLeftOver reports whether a file in .git is one that a killed git leaves behind.
func isLeftOver(name string) bool {
	leftOver, _ := path.Match("tmp_*", path.Base(name)) // the pattern is valid
	return leftOver || path.Ext(name) == ".lock"
}

// objectToOutside refuses to destroy what is outside the project. A folder that is to be deleted
// whole counts even if it is missing, since an earlier program on the line may mount or fill it.
func (g *guard) objectToOutside(e *effect.Effect) *objection {
	isWholeFolder := e.Sweeps != "" && !e.Guessed && (!e.Made || !e.Exists) && !e.InScript()
	if (!isWholeFolder && !e.Destroys()) || !g.isOutside(e) {
		return nil
	}
	what := e.Sweeps
	if !isWholeFolder {
		for file := range e.Files(g.event.Context(), "") { // where the search fails, there may be any
			what = file
			if file == "" {
				what = "files in " + e.Path
			}
			break
		}
	}
	if what == "" {
		return nil
	}
	what = shortened(what) + ", which is outside the project"
	o := refuse("deletes "+what, "Leave it, or ask the user to delete it.")
	if e.Kind != effect.Delete {
		o = refuse("overwrites "+what, "Write inside the project, or ask the user to make the change.")
		o.doubtful = g.openedFolders().Ask
	}
	o.doubtful = o.doubtful || e.InScript() // an installer replaces what it put there before
	return o
}

// openedFolders are cwd-guard's options, so that the two guards agree on where Claude may work.
type openedFolders struct {
	Allow []string `json:"allow"`
	Ask   bool     `json:"ask"`
}

func (g *guard) openedFolders() *openedFolders {
	if g.opened == nil {
		g.opened = &openedFolders{}
		_ = g.event.OptionsOf("cwd-guard", g.opened) // broken ones open nothing, and cwd-guard reports them
	}
	return g.opened
}

func (g *guard) isOutside(e *effect.Effect) bool {
	return e.Zone() == effect.Outside && !slices.ContainsFunc(g.openedFolders().Allow, func(folder string) bool {
		return g.call.Within(g.call.Resolve(folder), e.Path)
	})
}
