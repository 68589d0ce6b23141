package source

import (
	"slices"
	"strconv"
	"strings"
)

// argumentList returns sys.argv or its like. It is the only list whose length the handler fixes.
func (p *program) argumentList() *value {
	leading := []*value{p.ownPath()}
	if p.language == JavaScript && p.mainPath != "" {
		leading = []*value{text("node"), text(p.mainPath)}
	}
	all := list(append(fixedIfExact(leading), p.args...)...)
	all.origin, all.text = fromHandler, "arguments"
	return all
}

func (v *value) isArguments() bool { return v.kind == listKind && v.text == "arguments" }

func (p *program) nthArgument(of, index *value, at Span) *value {
	i, err := strconv.Atoi(index.text)
	if err != nil || i < 0 {
		return either(of.items...)
	}
	n := len(p.args) - len(of.items) + i + 1
	if i < len(of.items) {
		return of.items[i]
	}
	return p.argument(nil, 1, Mark{at, "argument " + strconv.Itoa(n)})
}

// slice returns the part of a list or a text from some index on.
func (p *program) slice(of, from *value, at Span) *value {
	start, err := strconv.Atoi(from.text)
	if !of.isArguments() || err != nil || start < 0 {
		return madeFrom(of)
	}
	rest := of.clone()
	rest.items = of.items[min(start, len(of.items)):]
	if p.assumesInputs {
		rest.origin = 0
	}
	if len(p.args) == 0 {
		rest.absent = p.argument(nil, 1, Mark{at, "argument 1"}).absent
	}
	return rest
}

func (p *program) length(of *value, at Span) *value {
	isMessage := of.kind == textKind && of.choices == nil && of.text != hole
	switch {
	case of.isAbsent():
		return orElse(of, number(0)).with(fromHandler)
	case isMessage:
		return externalResult(of) // its length says nothing of the test that chose it
	case !of.isArguments():
		return unknown(of)
	}
	return p.argumentCount(p.args, len(of.items)-len(p.args), at)
}

// declareArgument walks argparse's add_argument.
func (p *program) declareArgument(c call) {
	name := c.arg(0)
	isOption, hasDefault := strings.HasPrefix(name.text, "-"), c.option("default") != nil
	switch {
	case !name.isExact() || hasDefault || c.option("dest") != nil:
	case strings.HasPrefix(name.text, "--") && len(c.args) == 1 && either(c.option("action")).text == "store_true":
		p.switches = append(p.switches, strings.ReplaceAll(name.text[2:], "-", "_"))
	case !isOption && len(p.args) == 0 && c.option("nargs") == nil:
		p.use(p.argument(nil, 1, Mark{c.at, "the argument " + name.text}))
	}
}

// hasSwitch returns whether an option without a value was given.
func (p *program) hasSwitch(name string) *value {
	isIt := func(arg *value) bool { return strings.ReplaceAll(arg.text, "-", "_") == "__"+name }
	return boolean(slices.ContainsFunc(p.args, isIt)).with(fromHandler)
}
