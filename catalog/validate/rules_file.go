package validate

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/conflict"
)

// lintHandler is a sound handler, for examples about what surrounds one.
const lintHandler = `{"type": "command", "command": "make lint"}`

var soundPlugin = pluginWith("PreToolUse", "Bash", lintHandler)

// loss says what follows when a file cannot be loaded.
func (f *File) loss() string {
	switch f.Role {
	case SettingsFile:
		return "Claude Code ignores this whole file, its permissions too"
	case PluginHooks:
		return "Claude Code loads none of these hooks"
	case Frontmatter:
		return "Claude Code loads none of this file's hooks"
	case Manifest:
		return "Claude Code does not load the plugin"
	case MarketplaceFile:
		return "Claude Code cannot use the marketplace"
	case OptionsFile:
		return "hooks cannot read their options"
	case CatalogInfo:
		return "the catalog does not load"
	}
	return "the entry cannot be built or installed"
}

// reportLoss reports a fault for which the whole file is ignored.
func (p *Pass) reportLoss(at Span, fact, hint string) *Finding {
	f := p.Report(at, fact+", so "+at.File.loss(), hint)
	f.DropsFile = true
	return f
}

var unreadableFile = &Rule{
	Name:     "unreadable-file",
	Severity: Error,
	Summary:  "A file of configuration or metadata cannot be read.",
	Reason: "A folder, a broken or looping link, or a file of over 4 MB stands where the file should be, so rba " +
		"can neither check nor install it.",
	Bad:  Example{manifest(`"name": "lint"`), {Path: "hooks/hooks.json/lint.json", Text: soundPlugin[0].Text}},
	Good: Example{manifest(`"name": "lint"`), soundPlugin[0]},
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Data == nil && file.Err != nil {
				p.Report(file.Whole(), fmt.Sprintf("the file cannot be read (%v), so nothing in it is checked", file.Err),
					"put a plain file of text in its place")
			}
		}
	},
}

var invalidSyntax = &Rule{
	Name:     "invalid-syntax",
	Severity: Error,
	Summary:  "A file is not plain JSON, or hooks in frontmatter are not YAML.",
	Reason: "Claude Code ignores the whole of a file that has a comment, a trailing comma or any other slip, and a " +
		"headless run " +
		"says nothing of it. It also ignores a plugin's hooks.json that starts with a byte order mark.",
	Bad:  pluginWith("PreToolUse", "Bash", lintHandler+","),
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if fault, ok := errors.AsType[*jsondoc.Error](file.Err); ok {
				hint := "mend it at this place, or just before"
				if fault.Offset == 0 && file.Role != Frontmatter {
					hint = "the file must hold one JSON object, in UTF-8, and nothing else"
				}
				fact, advice, _ := strings.Cut(fault.Message, "; ")
				at := file.Range(fault.Offset, fault.Offset+1)
				if strings.Contains(fact, "the limit of") { // rba's, not the client's
					p.Report(at, fact+", so nothing in the file is checked", "split it, or remove what is not configuration")
				} else if conflict.FirstMarker(file.Data) == fault.Offset {
					p.reportLoss(at, "the file has merge markers", mergeHint(file))
				} else {
					p.reportLoss(at, fact, cmp.Or(advice, hint))
				}
			}
			if file.Doc != nil {
				reportFlaws(p, file)
			}
		}
	},
}

func mergeHint(file *File) string {
	if file.Role == SettingsFile {
		return "finish the merge; if rba installed hooks here, run rba install, which resolves their conflicts"
	}
	return "finish the merge"
}

func reportFlaws(p *Pass, file *File) {
	if file.Role == PluginHooks && file.Doc.HasBOM() {
		p.reportLoss(file.Whole(), "the file starts with a byte order mark", "save it as UTF-8 with no BOM").
			Fix = file.Range(0, len(byteOrderMark)).Replace("")
	}
	for _, flaw := range file.Doc.Flaws {
		if at := file.Range(flaw.Offset, flaw.Offset+1); file.Data[flaw.Offset] == ',' {
			p.reportLoss(at, flaw.Message, "remove the comma").Fix = at.Replace("")
		} else {
			p.reportLoss(at, flaw.Message, `remove the comment, or keep its text under a "description" key`)
		}
	}
}

var duplicateKey = &Rule{
	Name:     "duplicate-key",
	Severity: Error,
	Summary:  "An object has the same key twice.",
	Reason:   "Only the last one counts. When the key is an event, the hooks under the first vanish with no message.",
	Bad: Example{{Path: "hooks/hooks.json", Text: `{"hooks": {
  "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "make lint"}]}],
  "PreToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "make check"}]}]
}}
`}},
	Good: Example{{Path: "hooks/hooks.json", Text: `{"hooks": {"PreToolUse": [
  {"matcher": "Bash", "hooks": [{"type": "command", "command": "make lint"}]},
  {"matcher": "Edit", "hooks": [{"type": "command", "command": "make check"}]}
]}}
`}},
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Root != nil {
				reportDuplicateKeys(p, file, file.Root)
			}
		}
	},
}

func reportDuplicateKeys(p *Pass, file *File, n *jsondoc.Node) {
	seen := map[string]*jsondoc.Node{}
	for _, child := range n.Children {
		reportDuplicateKeys(p, file, child)
		if child.Key == nil || isNote(child.Key.Text) {
			continue
		}
		if first := seen[child.Key.Text]; first != nil && !p.full() {
			f := p.Report(file.At(child.Key), fmt.Sprintf("%s is given twice, so what it holds at line %d is silently lost",
				nameOf(child), file.position(first.Start).Line), "merge the two into one")
			if len(first.Children) == 0 && first.Text == child.Text {
				f.Severity = Warning
			}
		}
		seen[child.Key.Text] = child
	}
}
