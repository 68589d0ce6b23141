package trial

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// usualTools come first among the tools that a matcher selects.
var usualTools = []string{"Bash", "Write", "Edit", "Read"}

// matchingValues returns values of the event's matched field that select a handler, the likeliest first.
func matchingValues(r claude.Registration) []string {
	matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
	if err != nil {
		return nil
	}
	event, _ := claude.LookupEvent(r.Event)
	guesses := guessNames(r.Matcher)
	candidates := slices.Concat([]string{claude.Sample(r.Event, "").Text(event.MatchField)}, event.MatchValues)
	if r.Event.AboutTool() && event.MatchValues == nil {
		// A guess at any other tool would make a misspelled matcher fire.
		guesses = slices.DeleteFunc(guesses, func(name string) bool { return !strings.HasPrefix(name, claude.MCPPrefix) })
		candidates = slices.Concat(usualTools, claude.Tools, []string{claude.SampleMCPTool}, guesses)
	} else if event.MatchValues == nil {
		candidates = append(candidates, guesses...)
	}
	var values []string
	for _, value := range candidates {
		if matcher.Matches(value) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

var (
	anyText       = lazy.Regexp(`(\.|\\w|\[[^]]*])[*+]`)
	choiceOfNames = lazy.Regexp(`\(([^()|]*)\|[^()]*\)`)
)

// guessNames returns names that a list or a simple regular expression may match.
func guessNames(matcher string) []string {
	matcher = anyText().ReplaceAllString(strings.ReplaceAll(matcher, "(?:", "("), "sample")
	// A choice may be of whole names, as in ^(a|b)$, or of a part, as in mcp__x__(a|b)_all.
	matcher += "|" + choiceOfNames().ReplaceAllString(matcher, "$1")
	matcher = strings.NewReplacer("^", "", "$", "", "(", "", ")", "", "?", "", `\`, "").Replace(matcher)
	return strings.FieldsFunc(matcher, func(c rune) bool { return c == '|' || c == ',' || c == ' ' })
}

// samples returns harmless events that select a handler, and none where rba cannot think of one.
func samples(r claude.Registration) []scenario {
	const most = 4
	event, _ := claude.LookupEvent(r.Event)
	values := matchingValues(r)
	condition, _ := claude.ParseCondition(r.Handler.If)
	if slices.Contains(values, condition.Tool) || strings.HasPrefix(condition.Tool, claude.MCPPrefix) {
		values = []string{condition.Tool}
	}
	var scenarios []scenario
	for _, value := range values[:min(len(values), most)] {
		c := Case{Event: r.Event, Git: true}
		if r.Event.AboutTool() {
			c.Tool, c.Input = value, inputFor(condition)
		} else if event.MatchField != "" {
			c.Payload = map[string]any{event.MatchField: value}
		}
		if len(claude.Select([]claude.Loaded{{Registration: r}}, samplePayload(c), "/home")) > 0 {
			scenarios = append(scenarios, newSample(c))
		}
	}
	return scenarios
}

// newSample gives a sample event the file that it speaks of.
func newSample(c Case) scenario {
	if name, ok := strings.CutPrefix(filepath.ToSlash(fileOf(samplePayload(c))), "/project/"); ok {
		text := map[string]string{
			".go": "package main\n\nfunc main() { println(1) }\n", ".json": "{}\n", ".ipynb": "{\"cells\": []}\n",
		}
		c.Files = map[string]string{name: cmp.Or(text[path.Ext(name)], "hello\n")}
	}
	label := "a sample " + string(c.Event)
	about := strings.Fields(c.Tool)
	for _, fields := range []map[string]any{c.Payload, c.Input} { // a sample sets one field at most
		for _, value := range fields {
			about = append(about, fmt.Sprint(value))
		}
	}
	if len(about) > 0 {
		label += " (" + strings.Join(about, " ") + ")"
	}
	return scenario{Case: c, label: label, twice: true}
}

// samplePayload returns a sample's payload in a project at /project.
func samplePayload(c Case) claude.Payload {
	return c.payload(c.Event, c.Tool, strings.NewReplacer("{project}", "/project").Replace)
}

func fileOf(p claude.Payload) string {
	return cmp.Or(p.Input().Text("file_path"), p.Input().Text("notebook_path"), p.Text("file_path"))
}

// inputFor returns an input that should meet a condition, or nil for the sample's own.
func inputFor(c claude.Condition) map[string]any {
	if c.Pattern == "" || !c.TakesPattern() {
		return nil
	}
	pattern := strings.TrimSuffix(strings.TrimLeft(c.Pattern, "/"), ":*")
	return map[string]any{c.Field(): strings.NewReplacer("**/", "", "**", "sample.txt", "*", "sample").Replace(pattern)}
}

// Many hooks act only on some files or commands. These are tried where a hook's code mentions them.
var (
	commonExtensions = []string{"py", "ts", "js", "tsx", "md", "json", "sh", "rs", "rb", "yaml"}
	commonCommands   = []string{"git commit -m sample", "git push", "npm install sample", "pip install sample"}
)

// variations returns samples about the kinds of file and command that the code mentions, to reach more of it,
// and a second Stop.
func variations(samples []scenario, code string) []scenario {
	const most = 3
	var scenarios []scenario
	for _, sample := range samples {
		if isStop(sample.Event) {
			again := sample.Case
			again.Payload = map[string]any{stopHookActive: true}
			maps.Copy(again.Payload, sample.Payload)
			scenarios = append(scenarios, scenario{Case: again, label: fmt.Sprintf("a second %s in a row", sample.Event)})
		}
		field := claude.Condition{Tool: sample.Tool}.Field()
		variedWrite := slices.ContainsFunc(scenarios, func(p scenario) bool { return p.Tool == "Write" })
		if repeatsWrite := sample.Tool == "Edit" && variedWrite; repeatsWrite || sample.Input != nil {
			continue
		}
		var values []string
		for _, extension := range commonExtensions {
			if field == "file_path" && regexp.MustCompile(`[*\\"'(|]\.?`+extension+`\b`).MatchString(code) {
				values = append(values, "src/sample."+extension)
			}
		}
		for _, command := range commonCommands {
			words := strings.Fields(command)
			if field == "command" && strings.Contains(code, words[0]) && strings.Contains(code, words[1]) {
				values = append(values, command)
			}
		}
		for _, value := range values[:min(len(values), most)] {
			c := sample.Case
			c.Input = map[string]any{field: value}
			scenarios = append(scenarios, newSample(c))
		}
	}
	return scenarios
}
