package frontmatterguard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A schema is what one page's frontmatter must satisfy.
type schema struct {
	required, dates []string
	allowed         map[string]choices
}

// choices are a field's allowed values, as they are spelled in YAML.
type choices []string

// UnmarshalJSON takes numbers and booleans as well as strings.
func (c *choices) UnmarshalJSON(data []byte) error {
	var values []json.RawMessage
	err := json.Unmarshal(data, &values)
	for _, value := range values {
		text := string(value)
		_ = json.Unmarshal(value, &text) // anything but a string stays as it was written
		*c = append(*c, text)
	}
	return err
}

// check returns a page's faults in the order of their lines.
func (s schema) check(page string) []fault {
	frontmatter, closed := cutFrontmatter(page)
	opening := 1 + strings.Count(frontmatter[:max(strings.Index(frontmatter, "---"), 0)], "\n")
	switch {
	case frontmatter == "" && len(s.required) == 0:
		return nil
	case frontmatter == "":
		const missing = "the frontmatter is missing; start the file with a line of ---, the fields %s, and another ---"
		return []fault{faultAt(1, missing, strings.Join(s.required, ", "))}
	case !closed:
		return []fault{faultAt(opening, "the frontmatter is never closed; end it with a line of ---")}
	case len(frontmatter) > maxFrontmatter:
		const tooLarge = "the frontmatter is over the limit of %d KB; is its closing --- in the right place?"
		return []fault{faultAt(opening, tooLarge, maxFrontmatter>>10)}
	}
	found, faults := parse(frontmatter)
	if found != nil {
		faults = slices.Concat(faults, s.missingFields(found, opening), s.malformedDates(found), s.strayValues(found))
	}
	slices.SortFunc(faults, func(a, b fault) int { return cmp.Or(a.line-b.line, cmp.Compare(a.message, b.message)) })
	return slices.Compact(faults)
}

func (s schema) missingFields(found fields, opening int) []fault {
	var faults []fault
	for _, name := range s.required {
		if value := found.find(name); value == nil {
			faults = append(faults, faultAt(opening, "the required field %q is missing%s", name, miscased(found, name)))
		} else if isEmpty(value) {
			faults = append(faults, faultAt(value.Line, "the required field %q is empty", name))
		}
	}
	return faults
}

func miscased(found fields, name string) string {
	for _, key := range slices.Sorted(maps.Keys(found)) {
		if strings.EqualFold(strings.TrimSpace(key), name) {
			return fmt.Sprintf("; rename %q on line %d", key, found[key].Line)
		}
	}
	return ""
}

func (s schema) malformedDates(found fields) []fault {
	var faults []fault
	for _, name := range s.dates {
		if value := found.find(name); value != nil && value.Tag != "!!null" && !isDate(value.Value) {
			const notDate = "%q is %s, which is not a valid date; write a real day as YYYY-MM-DD"
			faults = append(faults, faultAt(value.Line, notDate, name, describe(value)))
		}
	}
	return faults
}

// isDate takes the spellings that name the same day to every reader, so not 03/04/2026.
func isDate(text string) bool {
	days := []string{
		"2006-01-02", "Jan 2 2006", "Jan 2, 2006", "January 2 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006",
	}
	for _, day := range days {
		for _, clock := range []string{"", "T15:04", "T15:04:05", " 15:04", " 15:04:05"} {
			for _, zone := range []string{"", "Z07:00", " Z07:00", "-0700", " -0700"} {
				if clock == "" && zone != "" {
					continue
				}
				if _, err := time.Parse(day+clock+zone, strings.TrimSpace(text)); err == nil {
					return true
				}
			}
		}
	}
	return false
}

// strayValues checks a field's value, or each item if it is a list.
func (s schema) strayValues(found fields) []fault {
	var faults []fault
	for name, allowed := range s.allowed {
		value := found.find(name)
		if value == nil || value.Tag == "!!null" {
			continue
		}
		items := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			items = value.Content
		}
		for _, item := range items {
			if !slices.Contains(allowed, resolve(item).Value) {
				faults = append(faults, faultAt(item.Line, "%q cannot be %s; choose from %s",
					name, describe(resolve(item)), strings.Join(allowed, ", ")))
			}
		}
	}
	return faults
}

func describe(value *yaml.Node) string {
	switch value.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "a mapping"
	}
	return quote(value.Value)
}
