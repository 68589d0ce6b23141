package validate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/newline"
)

const fixHint = "run rba validate --fix"

// catalogIncluding returns a catalog with the hook lint, and a bundle that includes a hook.
func catalogIncluding(hook string) Example {
	files := slices.Clone(soundHook)
	for _, file := range bundleWith(lintTags + `, "hooks": [` + hook + `]`) {
		files = append(files, ExampleFile{Path: "plugins/checks/" + file.Path, Text: file.Text})
	}
	return files
}

var unknownInclude = &Rule{
	Name:     "unknown-include",
	Severity: Error,
	Summary:  "A bundle includes a hook that does not exist.",
	Reason: `The names under "hooks" in rba-meta.json are those of standalone hooks, in this catalog or the ` +
		`built-in one. With any other, the bundle cannot be built.`,
	Bad:  catalogIncluding(`"lnit"`),
	Good: catalogIncluding(`"lint"`),
	Check: func(p *Pass) {
		meta := p.File(BundleMeta)
		if meta == nil || p.Entry.Built {
			return
		}
		for _, name := range meta.Root.Get("hooks").Items() {
			if !name.Is(jsondoc.String) || p.full() {
				continue
			}
			if _, err := p.Catalog.FindHook(name.Text); err != nil {
				fact, hint, _ := strings.Cut(err.Error(), "; ")
				p.Report(meta.At(name), fact+", so the bundle cannot be built", hint)
			}
		}
	},
}

var emptyBundle = &Rule{
	Name:     "empty-bundle",
	Severity: Warning,
	Summary:  "A bundle has no hook, skill or anything else that Claude Code loads.",
	Reason:   "It installs without a fault and does nothing, so a team can believe that it is guarded when it is not.",
	Bad:      catalogIncluding(""),
	Good:     catalogIncluding(`"lint"`),
	Check: func(p *Pass) {
		meta := p.File(BundleMeta)
		if meta == nil || p.Entry.Err != nil || p.Entry.BundleOptions != nil {
			return
		}
		if len(p.Entry.Includes)+len(p.Handlers) > 0 || p.hasOtherParts() {
			return
		}
		p.Report(meta.At(meta.Root.Get("hooks")), "the bundle has nothing in it, so installing it does nothing",
			`name its hooks under "hooks" and run rba validate --fix, or add a skill, agent or command`)
	},
}

// Where a plugin keeps its parts other than hooks, and the keys with which its JSON files bring them.
var (
	otherParts = []string{
		"skills", "agents", "commands", "output-styles", "themes", "monitors", "workflows", "bin",
		"SKILL.md", ".mcp.json", ".lsp.json", "settings.json",
	}
	otherPartKeys = []string{
		"skills", "agents", "commands", "outputStyles", "mcpServers", "lspServers", "dependencies", "modules",
	}
)

func (s *Subject) hasOtherParts() bool {
	for _, file := range s.Files {
		if slices.ContainsFunc(otherPartKeys, func(key string) bool { return len(file.Root.Get(key).OneOrMany()) > 0 }) {
			return true
		}
	}
	return slices.ContainsFunc(otherParts, func(part string) bool {
		children, err := fs.ReadDir(s.FS, path.Join(s.Dir, part))
		isContent := func(child fs.DirEntry) bool { return !strings.HasPrefix(child.Name(), ".") }
		return slices.ContainsFunc(children, isContent) || (err != nil && s.has(part))
	})
}

var staleGenerated = &Rule{
	Name:     "stale-generated",
	Severity: Warning,
	Item:     Documented,
	Summary:  "What rba writes in a bundle is missing or out of date.",
	Reason: "rba writes the included hooks' handlers into hooks/hooks.json, their section into README.md, and the " +
		"launcher. " +
		"When those lag behind the hooks, reviewers read one thing and users install another. rba validate --fix " +
		"writes them.",
	Bad: append(catalogIncluding(`"lint"`), ExampleFile{Path: "plugins/checks/hooks/hooks.json", Text: staleHandlers}),
	Remedy: "Run `rba validate --fix`, and commit what it writes: the bundle's hooks/hooks.json, README.md " +
		`and launcher. Leave "hooks" in rba-meta.json as it is.`,
	Check: func(p *Pass) {
		if p.File(BundleMeta) == nil || p.Entry.Built || p.Entry.Err != nil {
			return
		}
		hooks, err := p.Entry.Hooks()
		if err != nil || slices.ContainsFunc(hooks, func(hook *catalog.Entry) bool { return hook.Err != nil }) {
			return // other rules report these
		}
		files, err := build.Generated(p.Entry)
		if err != nil {
			p.Report(p.File(BundleMeta).Whole(), "rba cannot write this bundle's generated parts", err.Error()).Severity = Error
		}
		for _, want := range files {
			if at, fix := p.compare(path.Join(p.Dir, want.Path), want); fix != nil {
				p.Report(at, fmt.Sprintf("%s is out of step with the hooks that the bundle includes", want.Path), fixHint).Fix = fix
			}
		}
	},
}

// compare returns the first line at which a file is not as it should be, line endings aside, and
// the fix that makes it so. The fix is nil when there is no difference, or the file cannot be read.
func (s *Subject) compare(name string, want catalog.File) (Span, *Fix) {
	file, err := s.ReadFile(name)
	isUnreadable := err != nil && !errors.Is(err, fs.ErrNotExist)
	if isUnreadable || bytes.Equal(newline.ToLF(file.Data), newline.ToLF(want.Data)) {
		return Span{}, nil
	}
	fix := file.Range(0, len(file.Data)).Replace(string(want.Data))
	if err != nil {
		fix.Mode = want.Mode()
		return file.Whole(), fix
	}
	same := 0
	for same < min(len(file.Data), len(want.Data)) && file.Data[same] == want.Data[same] {
		same++
	}
	return file.lineFrom(file.position(same)), fix
}

var staleSDK = &Rule{
	Name:     "stale-sdk",
	Severity: Warning,
	Summary:  "The catalog's copy of the SDK is not the one in this rba.",
	Reason: "go test and editors use the copy under .rba/, and builds use the SDK inside rba, so a hook can pass " +
		"its tests and behave " +
		"differently once built. rba validate --fix writes the copy.",
	Bad: Example{
		{Path: catalog.InfoFile, Text: `{"name": "team"}` + "\n"},
		{Path: "hooks/go.mod", Text: "module hooks\n\nreplace github.com/rba/rba => ../.rba\n"},
		{Path: build.SDKDir + "/sdk/event.go", Text: "package sdk // as an older rba wrote it\n"},
	},
	Remedy: "Run `rba validate --fix`, and commit the new copy under .rba/. Leave hooks/go.mod as it is.",
	Check: func(p *Pass) {
		if p.Kind != Catalog {
			return
		}
		module, _ := p.ReadFile(path.Join(p.Dir, "hooks/go.mod"))
		start := bytes.Index(module.Data, []byte("../"+build.SDKDir))
		if start < 0 {
			return
		}
		at := module.Range(start, start+len("../"+build.SDKDir))
		if fixes, err := refreshSDK(p.Subject); err != nil {
			p.Report(at, "the copy of the SDK cannot be compared with rba's own", err.Error())
		} else if len(fixes) > 0 {
			const message = "this copy of the SDK is not the one that rba builds with, so tests and builds can disagree"
			p.Report(at, message, fixHint).Fix = &Fix{Also: fixes}
		}
	},
}

// refreshSDK returns a fix for each file of the copy that is missing, different or left over.
func refreshSDK(s *Subject) ([]Fix, error) {
	files, err := build.SDKCopy()
	if err != nil {
		return nil, err
	}
	var fixes []Fix
	wanted := map[string]bool{}
	for _, want := range files {
		name := path.Join(s.Dir, build.SDKDir, want.Path)
		if _, fix := s.compare(name, want); fix != nil {
			fix.File = name
			fixes = append(fixes, *fix)
		}
		wanted[name] = true
		delete(s.read, name) // it is not the author's code, for later rules to search
	}
	_ = fs.WalkDir(s.FS, path.Join(s.Dir, build.SDKDir, "sdk"), func(name string, file fs.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() && path.Ext(name) == ".go" && !wanted[name] {
			fixes = append(fixes, Fix{File: name, Remove: true})
		}
		return err // a copy that is not there has nothing left over
	})
	return fixes, nil
}

var unloadableEntry = &Rule{
	Name:     "unloadable-entry",
	Severity: Error,
	Summary:  "rba cannot load an entry, for a cause that no other rule names.",
	Reason:   "It can then be neither built, listed nor installed.",
	Bad:      bundleWith(lintTags+`, "Tags": 7`, soundPlugin...),
	Good:     bundleWith(lintTags, soundPlugin...),
	Check: func(p *Pass) {
		if p.Standard && p.Entry != nil && p.Entry.Err != nil && len(p.result.Errors()) == 0 {
			p.Report(p.nameSpan().File.Whole(), "rba cannot load this entry", p.Entry.Err.Error())
		}
	},
}

// staleHandlers are what rba wrote before the hook's matcher became Bash.
const staleHandlers = `{
  "hooks": {
    "PreToolUse": [
      {
        "matcher": "Edit",
        "hooks": [
          {
            "type": "command",
            "command": "sh \"${CLAUDE_PLUGIN_ROOT}/run\" lint make lint"
          }
        ]
      }
    ]
  }
}
`
