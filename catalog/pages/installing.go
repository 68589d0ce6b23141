package pages

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/english"
	"github.com/rba/rba/sdk/secret"
)

// Installing is what an install of an entry means for a project and its team. It gives counts, and
// no sizes or times, so that it holds on every machine and lasts through changes to the code.
type Installing struct {
	// Preview is nil where the install would be refused, and Refusal then says why.
	*install.Preview
	Refusal string

	entry *Entry
}

// Installing works out what an install from a source would do, given the entry's findings.
func (e *Entry) Installing(checked *validate.Result, source string) *Installing {
	preview, err := install.PreviewOf(checked, source)
	if err != nil {
		return &Installing{Refusal: secret.Mask(withoutFolder(e.Catalog, err.Error())), entry: e}
	}
	return &Installing{Preview: preview, entry: e}
}

// A Fact answers one question about installing. In its lines, code is between backticks.
type Fact struct {
	ID, Title string
	Lines     []string
}

// Facts answers what someone asks before they install.
func (in *Installing) Facts() []Fact {
	if in.Preview == nil {
		return nil
	}
	facts := []Fact{
		{"adds", "It adds", in.additions()},
		{"teammates", "A teammate needs", in.needs()},
		{"cost", "A call costs", in.costs()},
		{"limits", "Unlike a plugin", sentences(in.Limits)},
		{"get-rba", "To get rba", in.gettingRBA()},
		{"remove", "To remove it", in.removal()},
	}
	return slices.DeleteFunc(facts, func(f Fact) bool { return len(f.Lines) == 0 })
}

func (in *Installing) additions() []string {
	var lines []string
	if len(in.Handlers) > 0 {
		handlers := english.Count(len(in.Handlers), "handler")
		lines = append(lines, fmt.Sprintf("%s to `%s`. The rest of that file stays as it is.", handlers, in.Settings))
	}
	lines = append(lines, fmt.Sprintf("The folder `%s/`, with %s.", in.Folder, in.folderContents()))
	if len(in.Components) > 0 {
		components := english.List(inCode(in.Components), "and")
		lines = append(lines, fmt.Sprintf("In `%s/`: %s.", path.Dir(in.Settings), components))
	}
	lines = append(lines, fmt.Sprintf("An entry in `%s`, from which rba updates and removes it.", in.Lock))
	if in.hasGo() || in.hasScripts() {
		lines = append(lines, "On your machine only, copies of the handlers for sessions that start in a subfolder.")
	}
	if in.hasGo() {
		lines = append(lines, "Outside the project, its executable, in your cache (`~/.cache/rba`).")
	}
	return lines
}

// folderContents counts the files, unless they are scripts, which come and go as code is rearranged.
func (in *Installing) folderContents() string {
	contents := []string{"its launcher", "its metadata"}
	if slices.Contains(in.Files, path.Join(in.Folder, catalog.BundleOptionsFile)) {
		contents = append(contents, "its options")
	}
	if in.hasGo() {
		contents = append(contents, "an archive of its Go source")
	}
	if in.hasScripts() {
		return english.List(append(contents, "any scripts that it runs"), "and")
	}
	files := slices.DeleteFunc(slices.Clone(in.Files), func(file string) bool {
		return !strings.HasPrefix(file, in.Folder+"/")
	})
	return english.Count(len(files), "file") + ", among them " + english.List(contents, "and")
}

func (in *Installing) hasGo() bool {
	return slices.ContainsFunc(in.Handlers, func(r claude.Registration) bool { return catalog.RunsGo(r.Handler) })
}

func (in *Installing) hasScripts() bool {
	return slices.ContainsFunc(in.Handlers, func(r claude.Registration) bool {
		return r.Handler.Type == claude.Command && !catalog.RunsGo(r.Handler)
	})
}

func (in *Installing) needs() []string {
	lines := []string{"The files above, which you commit. There is no command for them to run."}
	lines = append(lines, in.Coverage...)
	if in.hasScripts() {
		programs := english.List(append(inCode(in.Runtimes), "any program that its scripts call"), "and")
		lines = append(lines, "Their machine must have "+programs+". `rba doctor` looks for what is missing.")
	}
	if slices.ContainsFunc(in.Handlers, usesLauncher) {
		lines = append(lines, "On Windows they also need Git Bash.")
	}
	return lines
}

func usesLauncher(r claude.Registration) bool {
	_, launched := catalog.ParseLaunch(r.Handler)
	return launched
}

func (in *Installing) costs() []string {
	if len(in.Handlers) == 0 {
		return []string{"Nothing, since it has no hooks."}
	}
	var lines []string
	for _, r := range in.InClaudeCode {
		lines = append(lines, fmt.Sprintf("%s: %s.", occasionOf(r), workOf(r.Handler)))
	}
	waiting := "No handler starts at any other time."
	if slices.ContainsFunc(in.Handlers, func(r claude.Registration) bool { return !r.Handler.InBackground() }) {
		waiting += " Claude waits for what is not in the background, and `rba try` shows how long on your machine."
	}
	lines = append(lines, waiting)
	lines = append(lines, in.entry.furtherCosts()...)
	if in.hasGo() {
		lines = append(lines, "A teammate's first call also waits while the executable is copied or compiled.")
	}
	return lines
}

// occasionOf says when a handler starts, as in "PreToolUse of Bash or Edit".
func occasionOf(r claude.Registration) string {
	occasion := string(r.Event)
	switch tools, isList := catalog.Tools(r); {
	case r.Event.AboutTool() && isList:
		occasion += " of " + cmp.Or(english.List(tools, "or"), "every tool")
	case r.Matcher != "" && r.Matcher != "*":
		occasion += " on `" + r.Matcher + "`"
	}
	if r.Handler.If != "" {
		occasion += ", if `" + r.Handler.If + "`"
	}
	return occasion
}

var workByType = map[claude.HandlerType]string{
	claude.Command: "one run of a script, for %s",
	claude.HTTP:    "one HTTP request, for %s",
	claude.MCPTool: "one call of an MCP tool, for %s",
	claude.Prompt:  "one request to a model, which uses tokens, for %s",
	claude.Agent:   "one run of a subagent, which uses tokens, for %s",
}

func workOf(h claude.Handler) string {
	words := cmp.Or(workByType[h.Type], "one handler, for %s")
	if catalog.RunsGo(h) {
		words = "one process, which runs %s"
	}
	if h.InBackground() {
		words += ", in the background"
	}
	return fmt.Sprintf(words, english.List(catalog.HooksOf(h), "and"))
}

// furtherCosts names the hooks that declare slow side effects.
func (e *Entry) furtherCosts() []string {
	var run, call, lines []string
	for _, part := range e.Parts() {
		effects := cmp.Or(part.Meta.SideEffects, &catalog.SideEffects{})
		if len(effects.Runs) > 0 {
			run = append(run, part.Name)
		}
		if len(effects.Network) > 0 {
			call = append(call, part.Name)
		}
	}
	if len(run) > 0 {
		lines = append(lines, english.List(run, "and")+" may also run other programs, as the side effects say.")
	}
	if len(call) > 0 {
		lines = append(lines, english.List(call, "and")+" may also use the network, as the side effects say.")
	}
	return lines
}

// gettingRBA names no registry, since a package that is called rba there is someone else's.
func (in *Installing) gettingRBA() []string {
	info := in.entry.Catalog.Info
	if info.GetRBA != "" {
		return []string{secret.Mask(info.GetRBA)}
	}
	lines := []string{
		"Run `go install ./cmd/rba` in a checkout of its repository, or unpack a release's archive onto your PATH.",
		"It is in no public registry, so do not install a package of that name from one.",
	}
	if in.entry.Source() != "" {
		lines[1] += " " + cmp.Or(info.Owner, "Whoever keeps this catalog") + " can tell you where it is."
	}
	return lines
}

func (in *Installing) removal() []string {
	const words = "`rba uninstall %s` takes out all that it added to the project. Your options and any logs stay."
	return []string{fmt.Sprintf(words, in.entry.installable().Name)}
}

// SettingsText returns the entry's handlers as they stand in the settings.
func (in *Installing) SettingsText() (string, error) {
	doc, err := jsondoc.Parse([]byte("{}\n"))
	if err == nil {
		doc, err = claude.Register(doc, in.Handlers)
	}
	if err != nil {
		return "", err
	}
	return secret.Mask(string(doc.Data)), nil
}

func sentences(clauses []string) []string {
	var sentences []string
	for _, clause := range clauses {
		sentences = append(sentences, clause+".")
	}
	return sentences
}
