package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/places"
)

// commandRules are the rules about handlers' commands and the code that they run.
var commandRules = []*Rule{
	missingScript, notExecutable, crlfScript, missingShebang, relativePath, pathOutsideRoot, personalPath,
	unquotedPlaceholder, wrongPlaceholder, execFormMistake, userConfigInShell, brokenScript, unreadCode,
	bashism, notOnMacOS, requireInModule, importByFolderName,
	eventFromArguments, madeUpVariable, wrongEventField, unmatchedTool, stdinReadTwice, jsonByPattern,
	needlessCatchAll, anchoredPattern,
	wrongExitCode, ignoredBlock, asyncBlock, lostBlock, missingReason, stopLoop, swallowedError, guardSkipsItself,
	wrongOutputShape, unparsedAnswer, haltAsBlock, blanketAllow, unseenOutput,
	commandInjection, unquotedInput, unboundedNetworkCall, remoteCode, writeOutsideProject, startsItself,
}

// A reading is one rule's look at the code of one handler.
type reading struct {
	*WrittenHandler
	pass *Pass
}

// eachHandler makes a rule's check from one that looks at a single command handler.
func eachHandler(check func(r reading)) func(*Pass) {
	return func(p *Pass) {
		readHandlers(p.Subject)
		for _, h := range p.Handlers {
			if h.code != nil && !p.full() {
				check(reading{h, p})
			}
		}
	}
}

// eachKnownEvent is eachHandler for a check that depends on what the event does.
func eachKnownEvent(check func(r reading)) func(*Pass) {
	return eachHandler(func(r reading) {
		if r.code.MixesEvents {
			r.pass.NotChecked(ReadsStdin, BlocksClearly)
		} else if r.Event.Name.Known() {
			check(r)
		}
	})
}

// readHandlers reads all of a subject's handlers together, as they often share files.
func readHandlers(s *Subject) {
	if s.codeIsRead {
		return
	}
	s.codeIsRead = true
	reader := source.Reader{FS: s.FS, ReadFile: func(name string) ([]byte, error) {
		file, err := s.ReadFile(name)
		return file.Data, err
	}}
	for _, h := range s.Handlers {
		isCommand := h.Type == claude.Command || h.Type == ""
		if !isCommand || h.Command == "" || h.Shell == "powershell" {
			continue
		}
		h.code = reader.Read(source.Target{
			Handler: h.Handler, Event: h.Event.Name, Tools: h.tools(), Root: h.relativeRoot(s),
			Locate: h.locateInside, Unset: h.lacksVariable,
		})
	}
}

func (h *WrittenHandler) locateInside(spelled string) (string, bool) {
	name, root, ok := h.Locate(spelled)
	return name, ok && !climbsOut(strings.TrimPrefix(spelled, root.Prefix))
}

// lacksVariable holds for a variable that hooks expect of their client, and that neither this client nor
// the settings set.
func (h *WrittenHandler) lacksVariable(name string) bool {
	isExpected := fieldMeant(name) != "" || folderMeant(name) != "" || isOtherAgents(name)
	return isExpected && h.File.Root.Get("env").Get(name) == nil
}

// relativeRoot returns the folder that the author of a relative path most likely had in mind.
func (h *WrittenHandler) relativeRoot(s *Subject) string {
	namesProject := strings.Contains(h.Command+strings.Join(h.Args, " "), places.Dir+"/")
	if s.Kind == Project || (s.Kind == Hook && namesProject) {
		return claude.ProjectDir
	}
	if len(h.Roots) == 0 {
		return claude.PluginRoot
	}
	return h.Roots[0].Prefix
}

func (r reading) span(at source.Span) Span {
	if !at.InHandler() {
		file, _ := r.pass.ReadFile(at.File) // its code has been read
		return file.Range(at.Start, at.End)
	}
	node := r.wordNode(at.Arg)
	if at.End == 0 {
		return r.File.At(node)
	}
	return r.File.Within(node, min(at.Start, len(node.Text)), min(at.End, len(node.Text)))
}

// wordNode returns the command or one of its args, indexed like [source.Span.Arg].
func (r reading) wordNode(arg int) *jsondoc.Node {
	if arg > 0 {
		return r.Node.Get("args").Items()[arg-1]
	}
	return cmp.Or(runsOf(r.Node), r.Node.Get("command"))
}

// report adds a finding about code. Those with the same remedy in one file have one cause, and become one.
func (r reading) report(at source.Span, message, hint string) *Finding {
	return r.reportCause(hint, at, message, hint)
}

// reportCause is report for findings that have a cause in common, though their hints may differ.
func (r reading) reportCause(cause string, at source.Span, message, hint string) *Finding {
	f := r.pass.ReportCause(cause, r.span(at), message, hint)
	f.ofCode = true
	return f
}

// reportDesign is report for a breach of one of RBA's own design rules, which bind only its own entries.
func (r reading) reportDesign(at source.Span, message, hint string) *Finding {
	f := r.report(at, message, hint)
	if !r.pass.Standard {
		f.Severity = Info
	}
	return f
}

// siblings returns the handlers that run the same script as this one, itself included.
func (r reading) siblings(at source.Span) []*WrittenHandler {
	return slices.DeleteFunc(slices.Clone(r.pass.Handlers), func(h *WrittenHandler) bool {
		return h != r.WrittenHandler && (h.code == nil || !slices.Contains(h.code.Files, at.File))
	})
}

// commandWith returns a plugin with one command, and any further files.
func commandWith(event, matcher, command string, files ...ExampleFile) Example {
	return pluginWith(event, matcher, fmt.Sprintf(`{"type": "command", "command": %q}`, command), files...)
}

// bashWith returns a plugin that runs a bash script.
func bashWith(event, matcher string, lines ...string) Example {
	script := ExampleFile{Path: "hook.sh", Text: strings.Join(lines, "\n") + "\n"}
	return commandWith(event, matcher, `bash "${CLAUDE_PLUGIN_ROOT}/hook.sh"`, script)
}

// guardWith returns a plugin whose script does something about terraform destroy.
func guardWith(event string, action ...string) Example {
	return bashWith(event, "Bash", readCommand, ifDestroys, "  "+strings.Join(action, "\n  "), "fi")
}

// Lines of the examples. They are short, since the pages are read on phones too.
const (
	readCommand = `cmd=$(jq -r .tool_input.command)`
	readPath    = `file=$(jq -r .tool_input.file_path)`
	readTool    = `tool=$(jq -r .tool_name)`
	ifDestroys  = `if [[ $cmd == *destroy* ]]; then`
	sayWhy      = `echo "Use the pipeline." >&2`
)

var (
	soundGuard   = guardWith("PreToolUse", sayWhy, "exit 2")
	formatOnEdit = bashWith("PostToolUse", "Edit", readPath, `gofmt -w "$file"`)
)

// atMostWarning lowers an error to a warning, and leaves an info as it is.
func (f *Finding) atMostWarning() {
	if f.Severity == Error {
		f.Severity = Warning
	}
}
