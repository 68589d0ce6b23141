package shell

import (
	"slices"
	"strings"
)

// Split sorts arguments into subcommands, flags and operands. A nil Program lists no flags.
func (p *Program) Split(args []Word) Arguments {
	if p == nil {
		p = &Program{}
	}
	s := splitter{rest: args, levels: []*Program{p}, style: p.Style}
	s.sorted.program = p
	for len(s.rest) > 0 {
		switch arg := s.rest[0]; {
		case arg.Text == "--":
			s.rest = s.rest[1:]
			s.sorted.dashes, s.sorted.afterDashes = true, slices.Clip(s.rest)
			s.endFlags()
		case len(arg.Text) > 1 && arg.Text[0] == '-':
			s.rest = s.rest[1:]
			s.takeFlags(arg)
		default:
			s.takeOperand(arg)
		}
	}
	return s.sorted
}

// Split sorts arguments as GNU programs do: flags may come anywhere before --. The flags that
// take a value are named in valued, as in "-o --output". A [Program] can say more.
func Split(args []Word, valued string) Arguments {
	return (&Program{Valued: strings.Fields(valued)}).Split(args)
}

// SplitLeading is like [Split], but flags end at the first operand, as they do for a program that
// has subcommands or launches another.
func SplitLeading(args []Word, valued string) Arguments {
	return (&Program{Style: Leading, Valued: strings.Fields(valued)}).Split(args)
}

type splitter struct {
	sorted Arguments
	rest   []Word
	// levels are the program and the subcommands whose flags apply, innermost last.
	levels []*Program
	style  Style
}

func (s *splitter) endFlags() {
	if len(s.sorted.Operands) == 0 {
		s.sorted.Operands = slices.Clip(s.rest)
	} else {
		s.sorted.Operands = append(s.sorted.Operands, s.rest...)
	}
	s.rest = nil
}

func (s *splitter) takeOperand(arg Word) {
	p, position := s.sorted.program, len(s.sorted.Operands)
	if position == p.OwnOperands {
		if sub := p.subcommand(arg.Text); sub != nil {
			s.rest = s.rest[1:]
			s.enter(sub)
			return
		}
		if p.Style&Leading != 0 {
			s.endFlags()
			return
		}
	}
	s.sorted.Operands, s.rest = append(s.sorted.Operands, arg), s.rest[1:]
}

func (s *splitter) enter(sub *Program) {
	a := &s.sorted
	if a.program.Style&Leading != 0 {
		a.globalFlags, a.Flags = append(a.globalFlags, a.Flags...), nil
		s.levels = s.levels[:0]
	}
	a.globalOperands, a.Operands = append(a.globalOperands, a.Operands...), nil
	a.Subcommand, a.program = append(a.Subcommand, sub.Names[0]), sub
	s.levels, s.style = append(s.levels, sub), s.style|sub.Style
}

// takeFlags reads a long flag or a bundle of short ones.
func (s *splitter) takeFlags(arg Word) {
	typed, _, hasValue := strings.Cut(arg.Text, "=")
	name, isLong := s.longName(typed)
	if !isLong {
		s.takeBundle(arg)
	} else if hasValue {
		s.addWithValue(name, arg.from(len(typed)+1))
	} else {
		s.add(name)
	}
}

// longestBundle keeps a long text that happens to start with a dash from becoming a flag a byte.
const longestBundle = 32

func (s *splitter) takeBundle(arg Word) {
	for i := 1; ; i++ {
		name, tail := "-"+arg.Text[i:i+1], arg.Text[i+1:]
		kind, _ := s.kindOf(name)
		switch {
		case tail == "":
			s.add(name)
			return
		case tail[0] == '=' && len(tail) > 1: // in cut -d= the sign is the value
			s.addWithValue(name, arg.from(i+2))
			return
		case kind != switchFlag || tail == "=" || i == longestBundle:
			s.addWithValue(name, arg.from(i+1))
			return
		}
		s.sorted.Flags = append(s.sorted.Flags, Flag{Name: name})
	}
}

// add records a flag, with as many of the next words as it takes.
func (s *splitter) add(name string) {
	kind, _ := s.kindOf(name)
	if kind == switchFlag || kind == attachedFlag || len(s.rest) == 0 {
		s.sorted.Flags = append(s.sorted.Flags, Flag{Name: name})
		return
	}
	s.addWithValue(name, s.next())
}

func (s *splitter) addWithValue(name string, value Word) {
	s.sorted.Flags = append(s.sorted.Flags, Flag{name, value})
	switch kind, _ := s.kindOf(name); {
	case kind == finalFlag:
		s.endFlags()
	case kind == pairedFlag && len(s.rest) > 0:
		s.sorted.Flags = append(s.sorted.Flags, Flag{name, s.next()})
	}
}

func (s *splitter) next() Word {
	word := s.rest[0]
	s.rest = s.rest[1:]
	return word
}

// longName returns the listed spelling of a flag that is a whole word, and false for a bundle.
func (s *splitter) longName(typed string) (string, bool) {
	twoDashes := strings.HasPrefix(typed, "--")
	if s.style&OneDash != 0 {
		return "-" + strings.TrimLeft(typed, "-"), true
	}
	_, isListed := s.kindOf(typed)
	if !twoDashes {
		return typed, isListed && len(typed) > 2
	}
	if isListed || s.style&Shortened == 0 {
		return typed, true
	}
	return s.completed(typed), true
}

// completed returns the listed flag that a prefix stands for, or else the prefix. Of several, it is
// the one that starts all the others: whoever types --forc means --force, not --force-with-lease.
func (s *splitter) completed(prefix string) string {
	var candidates []string
	for _, names := range s.flags {
		for _, name := range names {
			if strings.HasPrefix(name, prefix) {
				candidates = append(candidates, name)
			}
		}
	}
	slices.Sort(candidates)
	if len(candidates) == 0 || !strings.HasPrefix(candidates[len(candidates)-1], candidates[0]) {
		return prefix
	}
	return candidates[0]
}

func (s *splitter) kindOf(name string) (kind flagKind, isListed bool) {
	for kind, names := range s.flags {
		if slices.Contains(names, name) {
			return kind, true
		}
	}
	return switchFlag, false
}

// flags yields the lists of flags that apply, those of the innermost subcommand first.
func (s *splitter) flags(yield func(flagKind, []string) bool) {
	for _, level := range slices.Backward(s.levels) {
		for p := level; p != nil; p = p.Like {
			for kind, names := range p.flagsByKind() {
				if !yield(flagKind(kind), names) {
					return
				}
			}
		}
	}
}
