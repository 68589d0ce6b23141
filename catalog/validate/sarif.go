package validate

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// A SARIFLog is a report in SARIF 2.1.0, ready to be written as JSON.
type SARIFLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID       string    `json:"id"`
	Short    sarifText `json:"shortDescription"`
	Full     sarifText `json:"fullDescription"`
	Help     sarifText `json:"help"`
	Defaults struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

// SARIF returns findings as one run of this version of rba. Pass no waived ones: code scanning
// ignores SARIF's suppressions, and would raise an alert for each.
func SARIF(version string, findings []Finding) SARIFLog {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver, rules := &run.Tool.Driver, Rules()
	driver.Name, driver.Version = "rba", version
	for _, rule := range rules {
		described := sarifRule{
			ID: rule.Name, Short: sarifText{rule.Summary}, Full: sarifText{rule.Reason},
			Help: sarifText{rule.Reason + " For examples, run: rba show " + rule.Name},
		}
		described.Defaults.Level = sarifLevel(rule.Severity)
		driver.Rules = append(driver.Rules, described)
	}
	for _, f := range findings {
		var at sarifLocation
		at.Physical.Artifact.URI, at.Physical.Region = fileURI(f.File), sarifRegion{f.Line, f.Column, f.EndLine, f.EndColumn}
		result := sarifResult{
			RuleID: f.Rule, RuleIndex: slices.IndexFunc(rules, func(rule *Rule) bool { return rule.Name == f.Rule }),
			Level: sarifLevel(f.Severity), Locations: []sarifLocation{at},
			// Brackets would start a link.
			Message: sarifText{strings.NewReplacer("[", `\[`, "]", `\]`).Replace(f.Message + "; " + f.Hint)},
		}
		run.Results = append(run.Results, result)
	}
	return SARIFLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func sarifLevel(severity Severity) string {
	if severity == Info {
		return "note"
	}
	return string(severity)
}

func fileURI(name string) string {
	uri := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
