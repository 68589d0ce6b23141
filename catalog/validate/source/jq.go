package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

func (sh *shell) jq(in invocation) *value {
	if in.Has("--version", "-f", "--from-file") {
		return sh.runUnknown(in, ran, 0)
	}
	filter, files, input := word{text("."), in.span()}, in.operands(), unknown()
	if len(files) > 0 {
		filter, files = files[0], files[1:]
	}
	switch {
	case in.Has("-n", "--null-input"):
	case in.Has("-R", "-s", "--raw-input", "--slurp"):
		input = madeFrom(sh.input(files, in.words[0].at))
	default:
		input = sh.decode(sh.input(files, in.words[0].at))
	}
	output := sh.filterJSON(filter, input)
	if isRaw := in.Has("-r", "-j", "--raw-output", "--join-output"); !isRaw && output.field == ".tool_name" {
		output = output.with(transformed) // it comes in quotes
	} else if !isRaw && output.field == ".hook_event_name" {
		output = output.mapText(strconv.Quote)
	}
	if bound := values(in.valuesOf("--arg", "--argjson")); len(bound) > 0 {
		output = output.with(origins(bound) &^ (fromHandler | rawEvent | checkerOutput))
		output.absent = cmp.Or(output.absent, madeFrom(bound...).absent)
	}
	if strings.TrimSpace(filter.text) != "empty" {
		sh.print(sh.streams.out, output, in.span())
	}
	if !in.Has("-e", "--exit-status") {
		return not(unknown(input).with(ofError))
	}
	return not(not(output))
}

// filterJSON returns the output of a jq filter, and notes the fields that it reads.
func (sh *shell) filterJSON(filter word, input *value) *value {
	for _, stage := range splitAtBars(filter.asText(), true) {
		input = sh.filterStage(strings.TrimSpace(stage), input, filter.at)
	}
	return input
}

// filterStage returns what one stage of a filter, between two pipes, makes of its input.
func (sh *shell) filterStage(stage string, input *value, at Span) *value {
	if strings.HasPrefix(stage, `.["`) {
		stage = strings.NewReplacer(`.["`, ".", `"]["`, ".", `"]`, "").Replace(stage)
	}
	read := sh.readPaths(stage, input, at)
	function, _, _ := strings.Cut(stage, "(")
	if function == "select" || strings.Contains(stage, "if ") {
		sh.code.MixesEvents = sh.code.MixesEvents || origins(read)&ofEventName != 0
		sh.code.TestsStopFlag = sh.code.TestsStopFlag || origins(read)&ofStopFlag != 0
	}
	left, right, _ := strings.Cut(stage, " == ")
	constant, comparesWithConstant := jqConstant(right)
	choosesObject := strings.HasPrefix(stage, "if ") && strings.Contains(stage, "then {")
	switch {
	case comparesWithConstant && len(read) == 1 && isPlainPath(left):
		return sh.match(read[0], constant, whole, at)
	case strings.HasPrefix(stage, "{"), choosesObject:
		return sh.buildObject(stage, append(read, unknown(input)), at)
	case function == "select":
		if strings.Contains(stage, ".tool_name") {
			sh.match(&value{text: hole, field: ".tool_name"}, unknown(), regex, at)
		}
		return input
	case strings.Contains(stage, "@sh"), stage == "length":
		return unknown(input)
	case slices.Contains([]string{"test", "contains", "startswith", "endswith"}, function):
		return sh.match(input, unknown(), regex, at)
	case stage == "." && input.field == ".":
		return madeFrom(input).with(rawEvent)
	case len(read) == 0:
		return madeFrom(input)
	case isPlainPath(stage):
		return firstPresent(read, stage)
	}
	output := madeFrom(read...)
	output.absent = either(read...).absent // one that is there may stand in for the others
	return output
}

// buildObject returns the JSON of the first object that a stage spells out, into which some values go.
func (sh *shell) buildObject(stage string, parts []*value, at Span) *value {
	if sh.streams.out.file {
		sh.use(parts...)
	}
	spelled, _, _ := strings.Cut(stage[strings.IndexByte(stage, '{'):], " else ")
	return &value{
		text: hole, origin: origins(parts) &^ (fromHandler | rawEvent), encodes: objectOf(tree.ParseObject(spelled), at),
	}
}

// firstPresent returns the value of paths that are joined by //, and may end in a constant.
func firstPresent(paths []*value, stage string) *value {
	v := paths[0]
	for _, next := range paths[1:] {
		v = orElse(v, next)
	}
	options := strings.Split(strings.Trim(stage, "()"), "//")
	fallback, hasFallback := jqConstant(options[len(options)-1])
	switch {
	case hasFallback && v.absent != nil:
		return orElse(v, fallback)
	case v.isAbsent():
		return orElse(v, text("null"))
	}
	return v
}

func jqConstant(expression string) (*value, bool) {
	expression = strings.TrimSpace(expression)
	switch {
	case expression == "empty":
		return text(""), true
	case expression == "true" || expression == "false":
		return boolean(expression == "true"), true
	case strings.Count(expression, `"`) == 2 && expression[0] == '"' && strings.HasSuffix(expression, `"`):
		return text(strings.Trim(expression, `"`)), true
	}
	return text(expression), expression != "" && strings.Trim(expression, "-0123456789") == ""
}

// isPlainPath holds for a path with nothing but other paths or constants to fall back on.
func isPlainPath(stage string) bool {
	for option := range strings.SplitSeq(strings.Trim(stage, "()"), "//") {
		option = strings.TrimSpace(option)
		if !strings.HasPrefix(option, `"`) && strings.ContainsAny(option, " ,([=") {
			return false
		}
	}
	return true
}

// readPaths returns the fields that a stage reads from its input. It stops where a nested pipe or
// function gives the dot another meaning.
func (sh *shell) readPaths(stage string, input *value, at Span) (read []*value) {
	if input.field == "" {
		return nil
	}
	quoted := false
	for i := 0; i < len(stage); i++ {
		switch c := stage[i]; {
		case c == '\\' && strings.HasPrefix(stage[i:], `\(.`):
			v, length := sh.readPath(stage[i+2:], input, at)
			read, i = append(read, v), i+1+length
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '|' || c == ';' || c == '#' || strings.HasPrefix(stage[i:], "map("):
			sh.code.Delegates = true
			return read
		case c == '.' && (i == 0 || !endsValue(stage[i-1])):
			if v, length := sh.readPath(stage[i:], input, at); length > 0 {
				read, i = append(read, v), i+length-1
			}
		}
	}
	return read
}

func (sh *shell) readPath(filter string, v *value, at Span) (field *value, length int) {
	for rest := filter; len(rest) > 1 && rest[0] == '.' && isNameByte(rest[1]); rest = filter[length:] {
		end := 1
		for end < len(rest) && isNameByte(rest[end]) {
			end++
		}
		length += end
		if v.field != "" { // below a field that is absent, all is
			v = sh.field(v, rest[1:end], at)
		}
		if strings.HasPrefix(rest[end:], "?") {
			length++
		}
	}
	return v, length
}

func endsValue(c byte) bool { return isNameByte(c) || strings.IndexByte("])?", c) >= 0 }

func isNameByte(c byte) bool {
	return c == '_' || c >= 0x80 || unicode.IsDigit(rune(c)) || unicode.IsLetter(rune(c))
}
