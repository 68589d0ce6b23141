package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// A list is a flag that takes several values, repeated or with commas between them. Unlike cobra's
// own, it forgives a space after a comma, and leaves the commas of a pattern such as {apps,libs}/*.
type list struct {
	values *[]string
	isSet  bool
}

// listFlag adds a list, with any default values.
func listFlag(cmd *cobra.Command, name, usage string, defaults ...string) *[]string {
	listFlagVar(cmd, &defaults, name, usage)
	return &defaults
}

func listFlagVar(cmd *cobra.Command, values *[]string, name, usage string) {
	cmd.Flags().Var(&list{values: values}, name, usage)
}

func (l *list) String() string { return strings.Join(*l.values, ",") }

// Type is the name by which cobra's completion knows that a flag may be repeated.
func (l *list) Type() string { return "stringSlice" }

func (l *list) Set(text string) error {
	if !l.isSet {
		*l.values, l.isSet = nil, true
	}
	braces, start := 0, 0
	for i, c := range text {
		switch {
		case c == '{':
			braces++
		case c == '}':
			braces--
		case c == ',' && braces <= 0:
			l.add(text[start:i])
			start = i + 1
		}
	}
	l.add(text[start:])
	return nil
}

func (l *list) add(value string) {
	if value = strings.TrimSpace(value); value != "" {
		*l.values = append(*l.values, value)
	}
}
