package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate/source"
)

// commandRules are the rules about handlers' commands and the code that they run.
var commandRules = []*Rule{
	missingScript, notExecutable, crlfScript, missingShebang, relativePath, pathOutsideRoot, personalPath,
	unquotedPlaceholder, wrongPlaceholder, execFormMistake, userConfigInShell, bashism, brokenScript, unreadCode,
	eventFromArguments, madeUpVariable, wrongEventField, stdinReadTwice, needlessCatchAll, anchoredPattern,
	wrongExitCode, ignoredBlock, asyncBlock, lostBlock, missingReason, stopLoop, swallowedError,
	wrongOutputShape, unparsedAnswer, haltAsBlock, blanketAllow, unseenOutput,
	commandInjection, unquotedInput, unboundedNetworkCall, remoteCode, writeOutsideProject,
}

// A reading is one rule's look at the code of one handler.
type reading struct {
	*Handler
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
		if r.Event.Name.Known() {
			check(r)
		}
	})
}

// readHandlers reads all of a subject's handlers together, as they often share files.
func readHandlers(s *Subject) {
	reader := source.Reader{FS: s.FS, ReadFile: func(name string) ([]byte, error) {
		file, err := s.ReadFile(name)
		return file.Data, err
	}}
	for _, h := range s.Handlers {
		if h.code != nil {
			return
		}
		if h.Type != claude.Command && h.Type != "" || h.Command == "" || h.Shell == "powershell" {
			continue
		}
		h.code = reader.Read(source.Handler{Handler: h.Handler, Event: h.Event.Name, Root: h.relativeRoot(s), Locate: func(spelled string) (string, bool) {
			name, root, ok := h.Locate(spelled)
			return name, ok && !climbsOut(strings.TrimPrefix(spelled, root.Prefix))
		}})
	}
}

// relativeRoot returns the folder that the author of a relative path most likely had in mind.
func (h *Handler) relativeRoot(s *Subject) string {
	if s.Kind == Project || s.Kind == Hook && strings.Contains(h.Command+strings.Join(h.Args, " "), ".claude/") {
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
	return r.Node.Get("command")
}

// report adds a finding, unless another way through the code has led to the same one.
func (r reading) report(at source.Span, message, hint string) *Finding {
	span := r.span(at)
	for i, earlier := range r.pass.findings {
		if r.pass.spans[i] == span && earlier.Message == message {
			return &Finding{}
		}
	}
	return r.pass.Report(span, message, hint)
}

// siblings returns the handlers that run the same script as this one, itself included.
func (r reading) siblings(at source.Span) []*Handler {
	return slices.DeleteFunc(slices.Clone(r.pass.Handlers), func(h *Handler) bool {
		return h != r.Handler && (h.code == nil || !slices.Contains(h.code.Files, at.File))
	})
}

// commandWith returns a plugin with one command, and any further files.
func commandWith(event, matcher, command string, files ...ExampleFile) Example {
	return pluginWith(event, matcher, fmt.Sprintf(`{"type": "command", "command": %q}`, command), files...)
}

// bashWith returns a plugin that runs a bash script.
func bashWith(event, matcher string, lines ...string) Example {
	return commandWith(event, matcher, `bash "${CLAUDE_PLUGIN_ROOT}/hook.sh"`, ExampleFile{Path: "hook.sh", Text: strings.Join(lines, "\n") + "\n"})
}

// guardWith returns a plugin whose script does something about terraform destroy.
func guardWith(event, action string) Example {
	return bashWith(event, "Bash", readCommand, `if [[ $command == *"terraform destroy"* ]]; then`, "  "+action, "fi")
}

// Lines of the examples.
const (
	readCommand = `command=$(jq -r .tool_input.command)`
	readPath    = `file=$(jq -r .tool_input.file_path)`
	refusal     = `echo "Refused: run it from the pipeline." >&2; exit 2`
)
