package lookup

import (
	"cmp"
	"slices"
)

type alert struct {
	Type string `json:"type"`
	// Action is the organisation's policy: error, warn, monitor or ignore. Without a token there is none.
	Action string `json:"action"`
	// Props differ from type to type.
	Props map[string]any `json:"props"`
}

type alertType struct{ name, action, words string }

// alertTypes holds Socket's public policy, under which every other type is ignored.
var alertTypes = []alertType{
	{"malware", "error", "known malware"},
	{"gptMalware", "warn", "possible malware, by an automated review"},
	{"criticalCVE", "warn", "a critical vulnerability"},
	{"didYouMean", "warn", "a name that imitates a more popular package"},
	{"gitDependency", "warn", "a dependency on a git repository, which can change"},
	{"httpDependency", "warn", "a dependency on a URL, which can change"},
	{"licenseSpdxDisj", "warn", "a licence that the policy does not allow"},
	{"obfuscatedFile", "warn", "obfuscated code"},
	{"troll", "warn", "protestware or a joke package"},
	{"deprecated", "monitor", "deprecated"},
	{"mediumCVE", "monitor", "a medium vulnerability"},
	{"mildCVE", "monitor", "a low vulnerability"},
	{"shrinkwrap", "monitor", "pins its dependencies with a shrinkwrap file"},
	{"telemetry", "monitor", "sends telemetry"},
	{"unpopularPackage", "monitor", "has few users"},
	{"unstableOwnership", "monitor", "has new maintainers"},
	{"cve", "ignore", "a high vulnerability"},
	{"installScripts", "ignore", "runs scripts when it is installed"},
}

func (a alert) report() Report {
	known := alertType{words: "the alert " + quoted(a.Type)}
	if i := slices.IndexFunc(alertTypes, func(t alertType) bool { return t.name == a.Type }); i >= 0 {
		known = alertTypes[i]
	}
	text := []string{describe(known.words, "Socket", a.detail())}
	switch action := cmp.Or(a.Action, known.action); {
	case a.Type == "pendingScan":
		return gap("Socket has not finished scanning it")
	case a.Type == "notFound":
		return gap(notKnown)
	case a.Type == "malware":
		return Report{Blockers: text, Malware: true}
	case action == "error":
		return Report{Blockers: []string{text[0] + ", which your organisation's policy forbids"}}
	case action == "warn", a.Type == "gptMalware":
		return Report{Findings: text}
	case action == "monitor":
		return Report{Notes: text}
	}
	return Report{}
}

func (a alert) detail() string {
	if other, ok := a.Props["alternatePackage"].(string); ok {
		return "did you mean " + other + "?"
	}
	note, _ := a.Props["note"].(string)
	return note
}
