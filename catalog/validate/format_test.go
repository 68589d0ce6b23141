package validate

import (
	"encoding/json"
	"testing"

	"github.com/rba/rba/catalog/jsondoc"
)

var awkwardFinding = Finding{
	File: "my hooks/a,b:c#.json", Line: 2, Column: 3, EndLine: 2, EndColumn: 7,
	Severity: Warning, Rule: "unknown-key", Message: "100%\n::error::forged [a](b)", Hint: "mend it",
}

func TestAnAnnotationStaysOneCommand(t *testing.T) {
	const want = "::warning file=my hooks/a%2Cb%3Ac#.json,line=2,col=3,endColumn=7,title=unknown-key::100%25%0A::error::forged [a](b)%0Ahint: mend it"
	if got := awkwardFinding.Annotation(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSARIF(t *testing.T) {
	note := awkwardFinding
	note.Severity = Info
	data, _ := json.Marshal(SARIF("1.0.0", []Finding{awkwardFinding, note}))
	doc, err := jsondoc.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	run := doc.Root.Find("/runs/0")
	for pointer, want := range map[string]string{
		"/tool/driver/rules/" + run.Find("/results/0/ruleIndex").Text + "/id": "unknown-key",
		"/results/0/locations/0/physicalLocation/artifactLocation/uri":        "my%20hooks/a,b:c%23.json",
		"/results/0/locations/0/physicalLocation/region/endColumn":            "7",
		"/results/0/message/text": "100%\n::error::forged \\[a\\](b); mend it",
		"/results/1/level":        "note",
	} {
		if got := run.Find(pointer); got == nil || got.Text != want {
			t.Errorf("%s: got %+v, want %q", pointer, got, want)
		}
	}
}
