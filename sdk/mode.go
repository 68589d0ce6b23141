package sdk

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/wildcard"
)

// A Mode says what becomes of a hook's objections. Every Go hook takes the options "mode", and
// "modes" for single rules; the runner applies them.
type Mode string

const (
	// Enforce leaves refusals and questions as they are.
	Enforce Mode = "enforce"
	// AskFirst turns a refusal into a question.
	AskFirst Mode = "ask"
	// Watch lets the action through, and only logs the objection.
	Watch Mode = "watch"
)

// anyRule stands for all of a hook's rules among its exceptions.
const anyRule = "*"

// commonOptions are those that every hook has. schemas/rba.json describes them.
type commonOptions struct {
	Mode  Mode            `json:"mode,omitempty"`
	Modes map[string]Mode `json:"modes,omitempty"`
	// Except lists, by a rule's name, the subjects that it lets through.
	Except map[string][]string `json:"except,omitempty"`
	// AskOnRepeat makes a question of a refused call that Claude repeats after the user has answered.
	AskOnRepeat bool `json:"askOnRepeat,omitempty"`
}

// A strictness is how a hook is to be applied to one event. The two are the same unless the user
// installed the hook for themselves: then trusted leaves the project out, which can only tighten it.
type strictness struct{ all, trusted commonOptions }

// Mode returns the mode of one of the hook's rules. A hook needs it only to skip work that is of no
// use while it watches. Options that cannot be read, and a misspelt mode, loosen nothing.
func (e *Event) Mode(rule string) Mode {
	s := e.strictness()
	modes := []Mode{s.all.mode(rule), s.trusted.mode(rule)}
	return slices.MaxFunc(modes, func(a, b Mode) int { return a.rank() - b.rank() })
}

// Excepts reports whether the "except" option lets a subject through a rule. The runner drops such an
// objection itself, so a hook needs this only where it would stop at the first.
func (e *Event) Excepts(rule, subject string) bool {
	except := e.strictness().trusted.Except
	patterns := slices.Concat(except[rule], except[anyRule])
	if len(patterns) == 0 || subject == "" {
		return false
	}
	logged := e.maskedSubject(subject)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return wildcard.Match(pattern, subject) || wildcard.Match(pattern, logged)
	})
}

func (e *Event) asksOnRepeat() bool {
	s := e.strictness()
	return s.all.AskOnRepeat && s.trusted.AskOnRepeat
}

func (o commonOptions) mode(rule string) Mode {
	if mode := cmp.Or(o.Modes[rule], o.Mode); mode == Watch || mode == AskFirst {
		return mode
	}
	return Enforce
}

func (m Mode) rank() int { return slices.Index([]Mode{Watch, AskFirst, Enforce}, m) }

// A hookState is what the runner keeps of one hook on one event. It has a lock because a hook that
// missed its deadline may still be running.
type hookState struct {
	mutex sync.Mutex
	// own names the options that the hook has read. One called mode is then its own, and not the runner's.
	own        []string
	strictness *strictness
}

func (s *hookState) claim(options reflect.Type) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for field := range options.Fields() {
		if field.IsExported() {
			s.own, s.strictness = append(s.own, optionName(field)), nil
		}
	}
}

func (s *hookState) owns(option string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Contains(s.own, option)
}

func (e *Event) strictness() strictness {
	state := cmp.Or(e.state, new(hookState))
	state.mutex.Lock()
	defer state.mutex.Unlock()
	if state.strictness == nil {
		files := e.optionsFiles()
		all := readCommon(e.hook, files, state.own)
		state.strictness = &strictness{all: all, trusted: all}
		if e.InstalledForUser() {
			state.strictness.trusted = readCommon(e.hook, withoutProjects(files), state.own)
		}
	}
	return *state.strictness
}

func readCommon(hook string, files []layers.File, own []string) commonOptions {
	options := commonOptions{AskOnRepeat: true}
	isCommon := func(_ layers.File, field reflect.StructField) bool { return !slices.Contains(own, optionName(field)) }
	if readOptions(&options, hook, files, isCommon) != nil {
		return commonOptions{}
	}
	return options
}
