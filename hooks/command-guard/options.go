package commandguard

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/wildcard"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

type options struct {
	Deny  []denial `json:"deny,omitempty" rba:"tighten"`
	Allow []string `json:"allow,omitempty"`
	Off   []string `json:"off,omitempty"`

	home string
}

type denial struct {
	Pattern string `json:"pattern"`
	Reason  string `json:"reason"`
}

func (o *options) load(e *sdk.Event) error {
	if err := e.Options(o); err != nil {
		return err
	}
	o.home = filepath.ToSlash(e.Home())
	if slices.ContainsFunc(o.Deny, func(d denial) bool { return strings.TrimSpace(d.Pattern) == "" }) {
		return errors.New(`an item of the option "deny" has no "pattern"`)
	}
	return nil
}

// denies matches loosely: the pattern's words must come in order, with any others between them.
func (o *options) denies(c *shell.Command) (reason string, denied bool) {
	for _, d := range o.Deny {
		wanted, ok := o.argumentPatterns(d.Pattern, c)
		for _, arg := range c.Args {
			if len(wanted) > 0 && wildcard.Match(wanted[0], arg.Text) {
				wanted = wanted[1:]
			}
		}
		allFound := len(wanted) == 0 || slices.Equal(wanted, []string{"*"})
		if ok && allFound {
			return cmp.Or(d.Reason, "Ask the user how to go on."), true
		}
	}
	return "", false
}

// allows matches strictly, word for word, so that one allowed argument does not carry another.
func (o *options) allows(c *shell.Command) bool {
	return c != nil && slices.ContainsFunc(o.Allow, func(pattern string) bool {
		wanted, ok := o.argumentPatterns(pattern, c)
		args := c.Args
		if last := len(wanted) - 1; last >= 0 && wanted[last] == "*" {
			wanted, args = wanted[:last], args[:min(last, len(args))]
		}
		return ok && slices.EqualFunc(wanted, args, func(pattern string, arg shell.Word) bool {
			if strings.Contains(arg.Text, "..") {
				arg.Text = path.Clean(arg.Text)
			}
			return wildcard.Match(pattern, arg.Text) && !slices.ContainsFunc(arg.Gaps, func(g shell.Gap) bool { return g.Unset })
		})
	})
}

// argumentPatterns returns the words after a pattern's first, and whether that names c's program.
func (o *options) argumentPatterns(pattern string, c *shell.Command) ([]string, bool) {
	words := strings.Fields(pattern)
	if len(words) == 0 || c.Name() == "" || !wildcard.Match(path.Base(words[0]), c.Name()) {
		return nil, false
	}
	for i, word := range words {
		if word == "~" || strings.HasPrefix(word, "~/") {
			words[i] = o.home + word[1:]
		}
	}
	return words[1:], true
}
