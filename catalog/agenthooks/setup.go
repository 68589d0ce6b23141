package agenthooks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A Site is a project as one user sees it. Its paths are absolute.
type Site struct {
	Project, Home string
	// Start is the folder in which the agent starts. It is the project, unless it lies below that.
	Start string
	// ClaudeDir holds the user's own Claude Code settings.
	ClaudeDir string
}

// A Setup is what an agent would find at a site, in this process's environment.
type Setup struct {
	Agent *agents.Agent
	// Used is set if the user has a folder of the agent's, as they do once they have started it.
	Used      bool
	Files     []*File
	Obstacles []Obstacle

	site   Site
	folder string
}

// A File is one from which an agent takes handlers.
type File struct {
	Path string
	// Scope is user, project or local.
	Scope    string
	Doc      *jsondoc.Doc
	Handlers []*Loaded
}

// A Loaded is a handler in an agent's file.
type Loaded struct {
	claude.Listed
	// Dropped is set when a fault keeps it from running, and Held when something on this machine does.
	Dropped, Held bool
	// Hooks are those that a handler of rba's starts, if its entry HasScript.
	Hooks     []string
	HasScript bool
}

// An Obstacle keeps handlers from running.
type Obstacle struct {
	// Rule names its kind, and is "" for a fault in a file, which rba validate explains.
	Rule string
	Path string
	jsondoc.Position
	Message, Hint string
}

// StartedInSubfolder is the rule of an obstacle that no trust or review removes.
const StartedInSubfolder = "started-in-subfolder"

// Inspect reads the files that an agent would. It starts no program.
func Inspect(a *agents.Agent, site Site) *Setup {
	s := &Setup{Agent: a, site: site, folder: a.UserFolder(site.Home, os.Getenv)}
	_, err := os.Stat(s.folder)
	s.Used = err == nil
	if a.ReadsClaudes() {
		s.loadClaudes()
	} else {
		s.loadOwn()
	}
	switch a {
	case &agents.Codex:
		s.inspectCodex()
	case &agents.Copilot:
		s.inspectCopilot()
	case &agents.Gemini:
		s.inspectGemini()
	}
	return s
}

func (s *Setup) loadClaudes() {
	if s.Agent == &agents.Cursor {
		s.load("user", filepath.Join(s.site.ClaudeDir, places.Settings))
	}
	s.load("project", filepath.Join(s.site.Project, places.Dir, places.Settings))
	s.load("local", filepath.Join(s.site.Project, places.Dir, places.LocalSettings))
}

func (s *Setup) loadOwn() {
	_, err := os.Stat(filepath.Join(s.site.Start, s.Agent.Folder, s.Agent.HooksFile))
	if err == nil && isBelow(s.site.Project, s.site.Start) { // a project within the project
		s.site.Project = s.site.Start
	}
	s.load("user", filepath.Join(s.folder, s.Agent.HooksFile))
	if project := filepath.Join(s.checkout(), s.Agent.Folder); sdk.RealPath(project) != sdk.RealPath(s.folder) {
		s.load("project", filepath.Join(project, s.Agent.HooksFile))
	}
}

// checkout returns the folder whose hooks file counts for the project.
func (s *Setup) checkout() string {
	project := sdk.RealPath(s.site.Project)
	repo, ok := sdk.FindRepository(project)
	if !ok || !s.Agent.SharesWorktrees || filepath.Base(repo.CommonDir) != ".git" {
		return project
	}
	if _, err := os.Stat(filepath.Join(project, s.Agent.Folder)); err != nil {
		return project // the agent then looks no further
	}
	below, _ := filepath.Rel(repo.Root, project) // the root is the project, or above it
	return filepath.Join(filepath.Dir(repo.CommonDir), below)
}

func (s *Setup) load(scope, name string) {
	data, err := catalog.ReadPath(name)
	if err != nil || claude.IsBlank(data) {
		return
	}
	doc, err := jsondoc.ParseLoose(data)
	if err != nil {
		s.Obstacles = append(s.Obstacles, Obstacle{
			Path: name, Message: fmt.Sprintf("%s cannot read this file: %v", s.Agent.Title, err), Hint: "mend it",
		})
		return
	}
	file, faults := &File{Path: name, Scope: scope, Doc: doc}, Faults(s.Agent, doc)
	listed, _ := claude.ReadEventMap(doc, doc.Root.Get("hooks")) // what is malformed does not run
	for _, l := range listed {
		if h, ok := s.loaded(scope, l); ok {
			h.Dropped = len(faults) > 0
			file.Handlers = append(file.Handlers, h)
		}
	}
	for _, fault := range faults[:min(len(faults), len(file.Handlers))] {
		s.Obstacles = append(s.Obstacles, Obstacle{
			Path: name, Position: doc.Position(fault.Start), Message: fault.Message(s.Agent), Hint: fault.Remedy,
		})
	}
	s.Files = append(s.Files, file)
}

// loaded returns a handler as the agent would run it, unless it never does anything there.
func (s *Setup) loaded(scope string, l claude.Listed) (*Loaded, bool) {
	// An event that Claude Code lacks too may be one of the agent's own.
	mayBeTheirs := !s.Agent.ReadsClaudes() && !l.Event.Known()
	if !Knows(s.Agent, string(l.Event)) && !mayBeTheirs {
		return nil, false
	}
	h, acts := &Loaded{Listed: l}, true
	if s.Agent == &agents.Copilot {
		h.Handler, acts = catalog.InCopilot(l.Handler)
	}
	if entry := EntryOf(l.Handler); entry != "" {
		claudeDir := filepath.Join(s.site.Project, places.Dir)
		if scope == "user" {
			claudeDir = s.site.ClaudeDir
		}
		script, err := catalog.ReadPath(filepath.Join(claudeDir, "hooks", entry, ScriptFile))
		h.Hooks, h.HasScript = HooksIn(script, AgentEvent{Agent: s.Agent.Name, Event: string(l.Event)}), err == nil
	}
	return h, acts
}

// hold notes an obstacle to some of a file's handlers. Its place is that of the first.
func (s *Setup) hold(file *File, handlers []*Loaded, o Obstacle) {
	if len(handlers) == 0 {
		return
	}
	for _, h := range handlers {
		h.Held = true
	}
	o.Path, o.Position = file.Path, file.Doc.Position(handlers[0].Node.Start)
	s.Obstacles = append(s.Obstacles, o)
}

// holdAll notes an obstacle to every handler in the files of some scopes, or of all.
func (s *Setup) holdAll(o Obstacle, scopes ...string) {
	for _, file := range s.Files {
		if len(scopes) == 0 || slices.Contains(scopes, file.Scope) {
			s.hold(file, file.Handlers, o)
		}
	}
}

func (s *Setup) untrusted(hint string) Obstacle {
	return Obstacle{
		Rule: "untrusted-folder", Hint: hint,
		Message: s.Agent.Title + " does not trust this project on this machine, so it runs none of these hooks",
	}
}

func (s *Setup) turnedOff(setting, file string) Obstacle {
	return Obstacle{
		Rule: "hooks-disabled", Hint: "remove that setting",
		Message: fmt.Sprintf("%s in %s keeps %s from running these hooks", setting, file, s.Agent.Title),
	}
}

// readJSON returns the value in one of an agent's files of settings, or nil.
func readJSON(name string) *jsondoc.Node {
	data, _ := catalog.ReadPath(name) // most are missing
	doc, err := jsondoc.ParseLoose(data)
	if err != nil {
		return nil
	}
	return doc.Root
}

func isFalse(n *jsondoc.Node) bool { return n.Is(jsondoc.Bool) && n.Text == "false" }

// isBelow reports whether a folder lies in another, and is not that one itself.
func isBelow(top, folder string) bool {
	if top == "" || folder == "" {
		return false
	}
	top, folder = sdk.RealPath(top), sdk.RealPath(folder)
	return folder != top && sdk.Within(top, folder)
}

// isIn reports whether the project is a folder, or lies in it.
func (s *Setup) isIn(folder string) bool {
	return filepath.IsAbs(folder) && sdk.Within(sdk.RealPath(folder), sdk.RealPath(s.site.Project))
}
