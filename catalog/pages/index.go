package pages

import (
	"encoding/json"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/catalog/validate"
)

// indexFormat is raised when a field of index.json goes or changes its meaning. New fields may come at any time.
const indexFormat = 1

// A Record is an entry as tools read it, in index.json and from rba list.
type Record struct {
	Name        string       `json:"name"`
	Kind        catalog.Kind `json:"kind"`
	Version     string       `json:"version,omitempty"`
	Description string       `json:"description"`
	Why         string       `json:"why,omitempty"`
	Primitive   bool         `json:"primitive"`
	catalog.Facets
	Events   []string  `json:"events"`
	Triggers []Trigger `json:"triggers"`
	// Hooks are a bundle's, and Bundles are those that include a hook.
	Hooks       []string             `json:"hooks,omitempty"`
	Bundles     []string             `json:"bundles,omitempty"`
	SideEffects *catalog.SideEffects `json:"sideEffects,omitempty"`
	Disable     string               `json:"disable,omitempty"`
	Options     json.RawMessage      `json:"options,omitempty"`
	Waivers     map[string]string    `json:"waivers,omitempty"`
	Install     string               `json:"install"`
	// Rules are those in a hook's code, and Settings the options that a bundle carries.
	Rules    map[string]string `json:"rules,omitempty"`
	Settings []options.Setting `json:"settings,omitempty"`
}

// Record returns the entry as tools read it.
func (e *Entry) Record() Record {
	return Record{
		Name: e.Name, Kind: e.Kind, Version: e.Meta.Version, Description: e.Meta.Description, Why: e.Meta.Why,
		Primitive: e.Meta.Primitive, Facets: e.Meta.Filled(), Events: e.Events(), Triggers: e.Triggers(),
		Hooks: Names(e.Members), Bundles: Names(e.Bundles), SideEffects: e.Meta.SideEffects, Disable: e.Meta.Disable,
		Options: e.Meta.Options, Waivers: e.Meta.Waivers, Install: e.Install(),
		Rules: e.Meta.Rules, Settings: options.Settings(e.BundleOptions),
	}
}

// Names returns the names of entries.
func Names(entries []*Entry) []string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return names
}

func (s *Site) indexJSON() ([]byte, error) {
	type listing struct {
		Record
		Page string `json:"page"`
		// Checklist has the status of each item, by its label.
		Checklist map[string]validate.Status `json:"checklist"`
	}
	listings := []listing{}
	for _, e := range s.Listed() {
		l := listing{Record: e.Record(), Page: e.Page() + ".html", Checklist: map[string]validate.Status{}}
		for _, c := range s.results[e].Checklist() {
			l.Checklist[c.Item.Label()] = c.Status
		}
		listings = append(listings, l)
	}
	return jsondoc.Marshal(struct {
		Format      int       `json:"format"`
		Name        string    `json:"name"`
		Description string    `json:"description"`
		Owner       string    `json:"owner,omitempty"`
		Entries     []listing `json:"entries"`
	}{indexFormat, s.Name(), s.Description(), s.Catalog.Info.Owner, listings})
}
