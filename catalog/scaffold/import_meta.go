package scaffold

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// describe returns the hook's hooks.json and meta.json. What only its author can know is left out,
// so that rba validate asks for it.
func (im *importer) describe(name string, d *draft, handlers []claude.Registration) ([]catalog.File, error) {
	doc, err := jsondoc.Parse([]byte("{}"))
	if err == nil {
		doc, err = claude.Register(doc, handlers)
	}
	if err != nil {
		return nil, err
	}
	config, err := jsondoc.Marshal(json.RawMessage(doc.Raw(doc.Root.Get("hooks"))))
	if err != nil {
		return nil, err
	}
	var events []string
	for _, r := range handlers {
		events = append(events, string(r.Event))
	}
	events = slices.Compact(events)
	// Where the catalog allows no such tag, the facets stay empty and validate says so.
	facets, _ := settleFacets(im.catalog, catalog.Facets{}, events[0])
	meta, err := jsondoc.Marshal(catalog.Meta{
		Name: name, Version: firstVersion, Facets: facets, Disable: disableSentence(name),
		Description: fmt.Sprintf("On %s, %s.", strings.Join(events, " and "), d.action()),
	})
	return []catalog.File{{Path: catalog.HooksFile, Data: config}, {Path: catalog.MetaFile, Data: meta}}, err
}

// script returns the first file that the hook's handlers name, or "".
func (d *draft) script() string {
	if len(d.readings[0].mentions) == 0 {
		return append(d.readings[0].missing, "")[0]
	}
	return d.readings[0].mentions[0].file
}

// subject returns the script or program that the hook is about, if any.
func (d *draft) subject() string {
	if script := d.script(); script != "" {
		return filepath.Base(script)
	}
	return mainProgram(d.listed[0].Handler)
}

func (d *draft) baseName() string {
	first := d.listed[0]
	if file := d.script(); file != "" {
		name := nameFrom(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
		if slices.Contains([]string{"", "main", "index", "run", "hook"}, name) {
			name = nameFrom(filepath.Base(filepath.Dir(file)) + " " + name)
		}
		if name != "" {
			return name
		}
	}
	return cmp.Or(nameFrom(cmp.Or(d.subject(), string(first.Handler.Type))+" on "+string(first.Event)), "imported")
}

func (d *draft) action() string {
	switch kind := d.listed[0].Handler.Type; kind {
	case claude.Command:
		return "runs " + cmp.Or(d.subject(), "a command")
	case claude.HTTP:
		return "posts the event to a URL"
	case claude.MCPTool:
		return "calls an MCP tool"
	default:
		return fmt.Sprintf("asks a model (a handler of type %s)", kind)
	}
}

// mainProgram returns the name of the first program of a handler that does more than pass data along.
func mainProgram(h claude.Handler) string {
	var programs []string
	for _, call := range (Origin{}).calls(h) {
		if i := programIndex(call); call[i].value != "" {
			programs = append(programs, path.Base(call[i].value))
		}
	}
	if len(programs) == 0 {
		return ""
	}
	return programs[max(slices.IndexFunc(programs, func(name string) bool { return !plumbing().MatchString(name) }), 0)]
}
