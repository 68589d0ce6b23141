package claude

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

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
	// Whole is set when it costs the hooks of the plugin's other files too.
	Whole bool
}

// LoadPlugin returns the handlers that the client takes from a plugin, whose files read returns. It
// passes over a hooks file that is missing or is not JSON, but drops the plugin for a malformed
// manifest, and for whatever would make it drop a settings file.
func LoadPlugin(read func(file string) ([]byte, error)) ([]Registration, []PluginFault) {
	p := &pluginLoader{read: read}
	manifest, err := p.readManifest()
	if err != nil {
		return nil, []PluginFault{{File: PluginFile, Err: err, Whole: true}}
	}
	if _, err := read(PluginHooksFile); !errors.Is(err, fs.ErrNotExist) {
		p.loadFile(PluginHooksFile)
	}
	for _, source := range manifest.Root.Get("hooks").OneOrMany() {
		if !source.Is(jsondoc.String) {
			p.load(PluginFile, manifest, source, source)
		} else if file := path.Clean(source.Text); file != PluginHooksFile {
			p.loadFile(file)
		}
	}
	if i := slices.IndexFunc(p.faults, func(f PluginFault) bool { return f.Whole }); i >= 0 {
		return nil, p.faults[i : i+1]
	}
	return p.handlers, p.faults
}

type pluginLoader struct {
	read     func(file string) ([]byte, error)
	handlers []Registration
	faults   []PluginFault
}

func (p *pluginLoader) parse(file string) (*jsondoc.Doc, error) {
	data, err := p.read(file)
	if err != nil {
		return nil, err
	}
	doc, err := jsondoc.Parse(data)
	if err == nil && !doc.Root.Is(jsondoc.Object) {
		err = doc.Errorf(doc.Root, "the file must hold an object")
	}
	return doc, err
}

// readManifest returns an empty one for a plugin that has none.
func (p *pluginLoader) readManifest() (*jsondoc.Doc, error) {
	doc, err := p.parse(PluginFile)
	if errors.Is(err, fs.ErrNotExist) {
		return &jsondoc.Doc{}, nil
	} else if err != nil {
		return nil, err
	}
	if name := doc.Root.Get("name").Str(); name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return nil, doc.Errorf(doc.Root, `the plugin needs a "name", with no spaces`)
	}
	if version := doc.Root.Get("version"); version != nil && !version.Is(jsondoc.String) {
		return nil, doc.Errorf(version, `"version" must be text`)
	}
	for _, source := range doc.Root.Get("hooks").OneOrMany() {
		if !source.Is(jsondoc.String) && !source.Is(jsondoc.Object) {
			return nil, doc.Errorf(source, `"hooks" must be a path or an object of events`)
		}
	}
	return doc, checkPaths(doc)
}

func checkPaths(manifest *jsondoc.Doc) error {
	for _, part := range []struct{ key, ending string }{{"hooks", ".json"}, {"agents", ".md"}, {"skills", ""}, {"commands", ""}} {
		for _, named := range manifest.Root.Get(part.key).OneOrMany() {
			switch {
			case !named.Is(jsondoc.String):
			case !strings.HasPrefix(named.Text+"/", "./"):
				return manifest.Errorf(named, "a path in %q must start with ./", part.key)
			case !strings.HasSuffix(named.Text, part.ending):
				return manifest.Errorf(named, "a path in %q must end in %s", part.key, part.ending)
			}
		}
	}
	return nil
}

func (p *pluginLoader) loadFile(file string) {
	doc, err := p.parse(file)
	if err == nil && doc.HasBOM() {
		err = doc.Errorf(doc.Root, "the file starts with a byte order mark")
	}
	if err != nil {
		p.faults = append(p.faults, PluginFault{File: file, Err: err})
		return
	}
	events := doc.Root.Get("hooks")
	if events == nil && doc.Root.Get("modules") == nil {
		p.faults = append(p.faults, PluginFault{File: file, Err: doc.Errorf(doc.Root, `a plugin's events must be wrapped in {"hooks": ...}`)})
	}
	p.load(file, doc, doc.Root, events)
}

func (p *pluginLoader) load(file string, doc *jsondoc.Doc, scope, events *jsondoc.Node) {
	handlers, err := loadEventMap(doc, scope, events)
	if err != nil {
		p.faults = append(p.faults, PluginFault{File: file, Err: err, Whole: true})
	}
	p.handlers = append(p.handlers, handlers...)
}
