package effect

import (
	"cmp"
	"strings"

	"github.com/rba/rba/sdk"
)

// tool follows a call of one of Claude Code's own tools.
func (s *simulation) tool() {
	in := s.event.ToolInput
	named := target{path: s.absolute(s.cwd(), in.File())}
	switch name := s.event.ToolName; {
	case name == "Grep":
		s.grepTool()
	case name == "ExitWorktree":
		s.exitWorktree()
	case in.File() == "":
	case name == "Read":
		s.read(named, false, func() bool { return true })
	case name == "Write": // Claude Code has the file read first, and keeps a checkpoint of it
		s.edit(named, func(content) content { return fixedText(plain(in.Content)) })
	case name == "Edit":
		s.edit(named, func(old content) content {
			return old.changed(func(text string) (string, bool) { return edited(text, in) })
		})
	case name == "NotebookEdit", name == "MultiEdit":
		s.edit(named, nil)
	}
}

func (s *simulation) cwd() string {
	if s.event.Cwd == "" {
		return s.Root()
	}
	return s.spell(s.event.Cwd)
}

// edited is false for an edit that does not fit the text.
func edited(text string, in sdk.ToolInput) (string, bool) {
	text = strings.ReplaceAll(text, "\r\n", "\n") // as Claude was shown it
	count := 1
	if in.ReplaceAll {
		count = -1
	}
	if in.OldString == "" {
		return in.NewString, true
	}
	return strings.Replace(text, in.OldString, in.NewString, count), strings.Contains(text, in.OldString)
}

func (s *simulation) grepTool() {
	var call struct {
		Input struct {
			Glob string `json:"glob"`
			Mode string `json:"output_mode"`
			// With any of these, it shows other lines than those that fit.
			After     int  `json:"-A"`
			Before    int  `json:"-B"`
			Around    int  `json:"-C"`
			Context   int  `json:"context"`
			Multiline bool `json:"multiline"`
		} `json:"tool_input"`
	}
	s.Err = s.event.Decode(&call)
	if s.Err != nil {
		return
	}
	t := target{path: s.absolute(s.cwd(), cmp.Or(s.event.ToolInput.Path, "."))}
	if glob := call.Input.Glob; glob != "" && s.tree.find(t.path, true).node().form != file {
		t.pick, t.spelled = searchGlobs(splitGlobs(glob), nil), s.clean(join(t.path, glob))
	}
	s.read(t, t.pick == nil, func() bool { return call.Input.Mode == "content" }) // the others show names and counts
	if in := call.Input; len(s.Effects) > 0 && in.After+in.Before+in.Around+in.Context == 0 && !in.Multiline {
		s.Effects[0].searches = []lineSearch{{patterns: []string{s.event.ToolInput.Pattern}}}
	}
}

// splitGlobs splits at spaces, and at the commas that are in no braces.
func splitGlobs(globs string) []string {
	depth := 0
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case r == ',' && depth == 0:
			return ' '
		}
		return r
	}, globs))
}

func (s *simulation) exitWorktree() {
	var call struct {
		Input struct {
			Action  string `json:"action"`
			Discard bool   `json:"discard_changes"`
		} `json:"tool_input"`
	}
	s.Err = s.event.Decode(&call)
	if s.Err != nil || call.Input.Action != "remove" {
		return
	}
	// The tool removes only a worktree that the session is in, and never the main one.
	if root, _ := s.repositoryOf(s.cwd()); root != "" && s.tree.find(join(root, ".git"), false).node().form == file {
		s.removeWorktree(target{path: root}, call.Input.Discard, call.Input.Discard)
	}
}
