package claude

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// Where the client looks in a plugin.
const (
	PluginFile      = ".claude-plugin/plugin.json"
	PluginHooksFile = "hooks/hooks.json"
)

// A PluginFault keeps the client from loading some or all of a plugin's hooks.
type PluginFault struct {
	File string
	Err  error
	// whole is set when it costs the hooks of the plugin's other files too.
	whole bool
}

// A Plugin is what the client takes from a plugin's folder.
type Plugin struct {
	Handlers []Registration
	Faults   []PluginFault
	// OffByDefault is set for one that runs only where settings enable it.
	OffByDefault bool
	// Needs names the plugins without which it is not loaded.
	Needs []string

	read func(file string) ([]byte, error)
}

// LoadPlugin loads a plugin, whose files read returns. The client passes over a hooks file that is
// missing or is not JSON, but drops the plugin for a malformed manifest, and for whatever would make
// it drop a settings file.
func LoadPlugin(read func(file string) ([]byte, error)) *Plugin {
	p := &Plugin{read: read}
	manifest, err := p.readManifest()
	if err != nil {
		return &Plugin{Faults: []PluginFault{{File: PluginFile, Err: err, whole: true}}}
	}
	p.loadFile(PluginHooksFile)
	for _, source := range manifest.Root.Get("hooks").OneOrMany() {
		switch file := path.Clean(source.Str()); {
		case !source.Is(jsondoc.String):
			p.load(PluginFile, manifest, source)
		case file != PluginHooksFile:
			p.loadFile(file)
		}
	}
	if i := slices.IndexFunc(p.Faults, func(f PluginFault) bool { return f.whole }); i >= 0 {
		p.Handlers, p.Faults = nil, p.Faults[i:i+1]
	}
	return p
}

// readManifest returns an empty one for a plugin that has none.
func (p *Plugin) readManifest() (*jsondoc.Doc, error) {
	doc, err := p.parse(PluginFile)
	if errors.Is(err, fs.ErrNotExist) {
		return &jsondoc.Doc{}, nil
	} else if err != nil {
		return nil, err
	}
	if enabled := doc.Root.Get("defaultEnabled"); enabled != nil {
		p.OffByDefault = enabled.Text == "false"
	}
	for _, needed := range doc.Root.Get("dependencies").Items() {
		name, _, _ := strings.Cut(cmp.Or(needed.Str(), needed.Get("name").Str()), "@")
		p.Needs = append(p.Needs, name)
	}
	return doc, checkManifest(doc)
}

func (p *Plugin) parse(file string) (*jsondoc.Doc, error) {
	data, err := p.read(file)
	if err != nil {
		return nil, err
	}
	return jsondoc.Parse(data)
}

func (p *Plugin) loadFile(file string) {
	doc, err := p.parse(file)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && file == PluginHooksFile:
		return // a plugin need not have one
	case missing || !fs.ValidPath(file):
		err = errors.New("the plugin has no such file")
	case err == nil && doc.HasBOM():
		err = doc.Errorf(doc.Root, "the file starts with a byte order mark")
	}
	if err != nil {
		p.Faults = append(p.Faults, PluginFault{File: file, Err: err})
		return
	}
	before, events := len(p.Handlers), doc.Root.Get("hooks")
	if stray := StrayInHooksFile(doc.Root); len(stray) > 0 {
		p.Faults = append(p.Faults, PluginFault{File: file, Err: strayError(doc, stray[0]), whole: true})
		return
	}
	p.load(file, doc, events)
	if description := doc.Root.Get("description"); description != nil && !description.Is(jsondoc.String) {
		err = doc.Errorf(description, `"description" must be text`)
	} else if !events.Is(jsondoc.Object) && doc.Root.Get("modules") == nil {
		err = doc.Errorf(doc.Root, `a plugin's events must be wrapped in {"hooks": {...}}`)
	}
	if err != nil {
		p.Handlers, p.Faults = p.Handlers[:before], append(p.Faults, PluginFault{File: file, Err: err})
	}
}

func (p *Plugin) load(file string, doc *jsondoc.Doc, events *jsondoc.Node) {
	handlers, err := loadEventMap(doc, events)
	if events != nil && !events.Is(jsondoc.Object) && !events.Is(jsondoc.Null) { // which settings merely ignore
		err = doc.Errorf(events, `"hooks" must be an object of events, not %s`, events.Kind)
	}
	if err != nil {
		p.Faults = append(p.Faults, PluginFault{File: file, Err: err, whole: true})
	}
	p.Handlers = append(p.Handlers, handlers...)
}
