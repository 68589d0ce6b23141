package source

import (
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

func (sh *shell) jq(words []word, at Span) *value {
	var rest []word
	var bound []*value
	for i := 1; i < len(words); i++ {
		switch option := words[i].text; {
		case option == "--arg" || option == "--argjson" || option == "--slurpfile" || option == "--rawfile":
			i += 2
			bound = append(bound, words[min(i, len(words)-1)].value)
		case option == "--indent":
			i++
		case option == "--version" || option == "-f":
			return sh.other(words)
		case !strings.HasPrefix(option, "-"):
			rest = append(rest, words[i])
		}
	}
	filter, input := word{text("."), at}, unknown()
	if len(rest) > 0 {
		filter, rest = rest[0], rest[1:]
	}
	if !hasFlag(words, "n", "--null-input") {
		if input = sh.input(rest, words[0].at); hasFlag(words, "Rs", "--raw-input", "--slurp") {
			input = derived(input)
		} else {
			input = sh.decode(input)
		}
	}
	output := sh.filterJSON(filter, input)
	if len(bound) > 0 {
		output = output.with(origins(bound) &^ (given | rawEvent))
	}
	if strings.TrimSpace(filter.text) != "empty" {
		sh.print(sh.streams.out, sh.logged(output), at)
	}
	status := unknown(output)
	status.test = output.test
	return status
}

// filterJSON returns the output of a jq filter, and notes the fields that it reads.
func (sh *shell) filterJSON(filter word, input *value) *value {
	for _, stage := range splitFilter(filter.asText()) {
		if strings.HasPrefix(stage, `.["`) {
			stage = strings.NewReplacer(`.["`, ".", `"]["`, ".", `"]`, "").Replace(stage)
		}
		read := sh.readPaths(stage, input, filter.at)
		switch {
		case strings.HasPrefix(stage, "{"), strings.HasPrefix(stage, "if ") && strings.Contains(stage, "then {"):
			stage, _, _ = strings.Cut(stage[strings.IndexByte(stage, '{'):], " else ")
			object := objectOf(tree.ParseObject(stage), filter.at)
			input = derived(append(read, unknown(input))...)
			input.origin, input.encodes = input.origin&^rawEvent, object
		case strings.HasPrefix(stage, "select("):
			if strings.Contains(stage, ".tool_name") {
				sh.match(&value{text: hole, field: ".tool_name"}, unknown(), regex, filter.at)
			}
		case strings.HasPrefix(stage, "@sh"), stage == "length":
			input = unknown(input)
		case strings.HasPrefix(stage, "test(") || strings.HasPrefix(stage, "contains(") || strings.HasPrefix(stage, "startswith("):
			input = sh.match(input, unknown(), regex, filter.at)
		case stage == "." && input.field == ".":
			input = derived(input).with(rawEvent)
		case len(read) > 0 && isPlainPath(stage):
			input = either(read...)
		case len(read) > 0:
			input = derived(read...)
		default:
			input = derived(input)
		}
	}
	return input
}

// splitFilter splits a filter at the pipes that are in no bracket or string.
func splitFilter(filter string) (stages []string) {
	depth, quoted, start := 0, false, 0
	for i := 0; i < len(filter); i++ {
		switch c := filter[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == '|' && depth == 0:
			stages, start = append(stages, strings.TrimSpace(filter[start:i])), i+1
		}
	}
	return append(stages, strings.TrimSpace(filter[start:]))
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
		case c == '.' && (i == 0 || !isNameByte(stage[i-1]) && strings.IndexByte("])?", stage[i-1]) < 0):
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
		v, length = sh.field(v, rest[1:end], at), length+end
		if strings.HasPrefix(rest[end:], "?") {
			length++
		}
	}
	return v, length
}

func isNameByte(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
