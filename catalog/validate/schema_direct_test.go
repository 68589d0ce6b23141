package validate

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/jsondoc"
)

var oddValues = []any{
	nil, true, 0, -1, 1.5, "", " ", "a b", "command", "http", "prompt", "block", "./a.json", "./a.md", "https://a.example",
	"http://a:$PORT", []any{}, []any{"./a", 1}, map[string]any{}, map[string]any{"a": 1},
}

// valueNear returns a value that mostly follows a part of a schema.
func valueNear(random *rand.Rand, root, part *jsondoc.Node) any {
	if reference := part.Get("$ref"); reference != nil {
		return valueNear(random, root, root.Find(strings.TrimPrefix(reference.Text, "#")))
	}
	members := part.Get("properties").Members()
	if part != nil && part.Key != nil && part.Key.Text == "handler" {
		for _, kind := range []string{"command", "http", "mcp_tool", "prompt"} {
			members = append(members, definition(kind).Get("properties").Members()...)
		}
	}
	switch choices := part.Get("enum").Items(); {
	case random.IntN(12) == 0:
	case len(choices) > 0:
		return choices[random.IntN(len(choices))].Value()
	case part.Get("items") != nil:
		return []any{valueNear(random, root, part.Get("items")), valueNear(random, root, part.Get("items"))}
	case part.Get("additionalProperties").Is(jsondoc.Object) && len(members) == 0:
		return map[string]any{"any": valueNear(random, root, part.Get("additionalProperties"))}
	case len(members) > 0:
		object := map[string]any{}
		for _, member := range members {
			if member.Key.Text == "type" || random.IntN(len(members)) < 3 {
				object[member.Key.Text] = valueNear(random, root, member)
			}
		}
		return object
	}
	return oddValues[random.IntN(len(oddValues))]
}

func describeFaults(faults []fault) []string {
	var lines []string
	for _, f := range faults {
		lines = append(lines, fmt.Sprint(f.at.Start, f.keyword, f.missing, f.fact, f.hint))
	}
	slices.Sort(lines)
	return lines
}

func TestTheDirectCheckFindsTheFaultsThatTheLibraryDoes(t *testing.T) {
	const rounds = 400
	random := rand.New(rand.NewPCG(1, 2))
	for name, s := range map[string]*schema{
		"events": eventsSchema(), "wrapper": wrapperSchema(), "settings": settingsSchema(), "manifest": manifestSchema(),
		"marketplace": marketplaceSchema(), "meta": metaSchema(), "bundle": bundleSchema(), "catalog": catalogSchema(),
		"options": optionsSchema(),
	} {
		faulty := 0
		for range rounds {
			text, _ := json.Marshal(valueNear(random, s.doc.Root, s.node))
			doc, err := jsondoc.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			direct, ok := s.directFaults(doc.Root)
			got, want := describeFaults(direct), describeFaults(s.libraryFaults(doc.Root))
			if ok && !slices.Equal(got, want) {
				t.Fatalf("%s: in %s\ngot  %q\nwant %q", name, text, got, want)
			}
			if ok && len(want) > 0 {
				faulty++
			}
		}
		if faulty < rounds/10 {
			t.Errorf("%s: only %d faulty values were compared", name, faulty)
		}
	}
}
