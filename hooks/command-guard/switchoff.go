package commandguard

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/loosen"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

const onlyTheUser = "Whether hooks run, and how strictly, is for the user to decide."

// judgeSwitches asks about each effect that would turn off, loosen or remove installed hooks.
func (g *guard) judgeSwitches() {
	var controls []control
	for _, e := range g.call.Effects {
		if !g.mayTouchHooks(e) {
			continue
		}
		if controls == nil {
			controls = g.controls()
		}
		for _, touched := range g.touched(e, slices.Concat(controls, g.subfolderControls(e))) {
			if harm := g.harmTo(touched, e); harm != "" {
				g.raise(switchOffRule, e.Command, doubt(harm, onlyTheUser))
				break
			}
		}
	}
}

// mayTouchHooks spares an ordinary edit any look at the disk.
func (g *guard) mayTouchHooks(e *effect.Effect) bool {
	isChmod := e.Kind == effect.ChangeMode && e.Command.Name() == "chmod"
	locksOut := isChmod && slices.ContainsFunc(e.Command.Args, func(mode shell.Word) bool {
		return deniesOwner(mode.Text, "r", 4) || (e.Sweeps != "" && deniesOwner(mode.Text, "x", 1))
	})
	if (!e.Kind.Changes() && !locksOut) || (e.Guessed && e.Picked) || g.event.ToolName == "ExitWorktree" {
		return false
	}
	names := strings.ToLower(e.Path + e.Spelled)
	isNear := strings.Contains(names, "claude") || strings.Contains(names, "rba") ||
		g.call.Within(g.event.ConfigDir(), e.Spelled)
	isAbove := (e.Recursive || e.Picked) && slices.ContainsFunc(
		[]string{g.call.Root(), g.event.Getenv("CLAUDE_PROJECT_DIR"), g.event.ConfigDir()},
		func(folder string) bool { return g.call.Within(e.Path, folder) })
	return (isAbove || isNear || e.Picked || g.mayTouchAgents(e)) && e.Zone() != effect.Remote
}

// deniesOwner reports whether a mode of chmod takes a right, given by its letter and its bit, from a file's owner.
func deniesOwner(mode, letter string, bit byte) bool {
	who, taken, subtracts := strings.Cut(mode, "-")
	if subtracts && strings.Trim(taken, "rwxX") == "" && strings.Trim(who, "ugoa") == "" {
		return strings.Contains(taken, letter) && (who == "" || strings.ContainsAny(who, "ua"))
	}
	isOctal := mode != "" && strings.Trim(mode, "01234567") == ""
	return isOctal && ("000" + mode)[len(mode)]&bit == 0
}

// touched returns the controls that an effect changes.
func (g *guard) touched(e *effect.Effect, controls []control) []control {
	var touched []control
	if e.Kind.Writes() && g.call.Within(g.executables(), e.Path) {
		touched = append(touched, control{path: e.Path})
	}
	// The runner reads a bundle's options from any folder among the entries, whether or not the lock has it.
	amongEntries := strings.HasPrefix(path.Base(path.Dir(path.Dir(e.Path))), "hooks")
	if e.Kind.Writes() && amongEntries && path.Base(e.Path) == sdk.BundleOptionsFile {
		touched = append(touched, control{path: e.Path, loosens: &loosen.Options})
	}
	// git is asked once for each folder of settings.
	discarded := map[string][]string{}
	for _, c := range controls {
		isInside := c.isFolder && g.call.Within(c.path, e.Path)
		switch {
		case !isInside && !g.call.Within(e.Path, c.path):
		case e.Kind == effect.Discard || e.Total:
			top := cmp.Or(c.scope, c.path)
			if _, asked := discarded[top]; !asked {
				discarded[top] = g.filesOf(e, top, false)
			}
			if slices.ContainsFunc(discarded[top], func(file string) bool { return g.call.Within(c.path, file) }) {
				touched = append(touched, c)
			}
		case g.reaches(e, c):
			touched = append(touched, c)
		}
	}
	return touched
}

func (g *guard) reaches(e *effect.Effect, c control) bool {
	switch {
	case !e.Picked && e.Kind.Writes() && !e.Recursive:
		return g.call.Within(c.path, e.Path)
	case e.Kind.Writes() && e.From != "" && !c.isFolder: // a copied folder may bring a file that is not there yet
		text, known := e.After(g.event.Context(), c.path)
		return e.Covers(c.path) && (text.Text != "" || !known)
	}
	return len(g.filesOf(e, c.path, e.Picked)) > 0
}

// filesOf returns the files of today that an effect takes within a path.
func (g *guard) filesOf(e *effect.Effect, within string, onlySure bool) []string {
	var files []string
	for file, err := range e.Files(g.event.Context(), within) {
		if err == nil && (!onlySure || e.Surely(file)) {
			files = append(files, file)
		}
	}
	return files
}

// harmTo says how an effect would weaken the hooks by way of a control, or "" if it would not.
func (g *guard) harmTo(c control, e *effect.Effect) string {
	name := g.name(c.path)
	switch {
	case e.Kind == effect.ChangeMode:
		return "makes " + name + " unreadable, which turns off hooks"
	case c.loosens == nil && e.Kind.Writes():
		return "changes " + name + ", which belongs to installed hooks"
	case c.loosens == nil:
		return "takes away " + name + ", or changes to it, which belongs to installed hooks"
	}
	after, known := e.After(g.event.Context(), c.path)
	switch {
	case known && after.Text == "" && c.loosens.Compare(g.call.Text(c.path), "") != "":
		return "takes away " + name + ", and so turns off or loosens hooks"
	case known && after.Known():
		if how := c.loosens.Compare(g.call.Text(c.path), after.Text); how != "" {
			return shortened(how) + " in " + name
		}
		isCopilots := c.loosens == &loosen.Settings && g.event.Agent() == "copilot"
		if isCopilots && loosen.DroppedByCopilot(g.call.Text(c.path), after.Text) {
			return "adds a handler for which Copilot drops every hook in " + name
		}
		return ""
	case known && g.isHarmlessFilter(after, c):
		return ""
	case !known && g.event.ToolName == "Edit": // it does not fit the file, or only once quotes are evened out
		if !c.loosens.Concerns(g.event.ToolInput.OldString + g.event.ToolInput.NewString) {
			return ""
		}
	}
	return "changes " + name + " in a way that cannot be checked, and may turn off or loosen hooks"
}

// isHarmlessFilter reports whether a text is what jq makes of a control by adding to it.
func (g *guard) isHarmlessFilter(text shell.Word, c control) bool {
	gap := text.Gaps[0]
	if gap.From == nil || gap.From.Name() != "jq" || strings.TrimSpace(text.Text) != text.Text[gap.Start:gap.End] {
		return false
	}
	// The filter's input is the control itself, by name or through cat.
	reads := slices.ContainsFunc(g.call.Effects, func(e *effect.Effect) bool {
		isSource := e.Command == gap.From || (len(gap.From.Stdin.Gaps) == 1 && e.Command == gap.From.Stdin.Gaps[0].From)
		return isSource && e.Kind == effect.Read && e.Path == g.call.Resolve(c.path)
	})
	filter := slices.IndexFunc(gap.From.Args, func(w shell.Word) bool { return strings.HasPrefix(w.Text, ".") })
	return reads && filter >= 0 && c.loosens.IsHarmless(gap.From.Args[filter].Text)
}
