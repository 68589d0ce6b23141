package scaffold

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rba/rba/internal/lazy"
)

// A script finds its other files by paths that start at its own place, as in
// Path(__file__).parent / "rules.txt" or "$(dirname "$0")/lib.sh". Scripts come in any language, so
// they are read as text: each such start becomes a mark, «N», for a known path, and the steps
// around a mark are then folded into it, until the line has only finished paths.

// A pathUse is a place where a script uses a path that it has worked out.
type pathUse struct {
	// path is absolute. A * in it stands for a part that is known only when the script runs.
	path string
	line int
	// searched is set on a folder in which modules are looked up, and entered on one that becomes the working folder.
	searched, entered bool
	// viaProject is set when the path starts at .claude/hooks, and not at the script.
	viaProject bool
	// climbsOn is set when a further step up could not be followed.
	climbsOn bool
}

// A pathReader works out the paths of scripts. It keeps its variables, since a sourced script shares them.
type pathReader struct {
	hooksFolder string
	marks       []pathUse
	variables   map[string]pathUse
}

const mark = `«(\d+)»`

var (
	ownFile = lazy.Regexp(`\$\{BASH_SOURCE(\[0\])?(:-\$0)?\}|\$BASH_SOURCE\b|\$\{0\}|\$0\b|` +
		`\b__(file__|FILE__|filename)\b|import\.meta\.(url|filename|path)\b|\$PSCommandPath\b`)
	ownFolder = lazy.Regexp(`\$\{(0|BASH_SOURCE(\[0\])?)(%/\*|:A?:?h)\}|\b__(dirname|dir__|DIR__)\b|` +
		`import\.meta\.dir(name)?\b|\$PSScriptRoot\b|\$FindBin::(Real)?Bin\b`)
	// hooksFolderUse is the hooks folder itself, where a script enters it or keeps it in a variable.
	hooksFolderUse = lazy.Regexp(`(\bcd\s+|^\s*(?:\w+ )?\w+\s*=\s*)(\S*\.claude/hooks)(/?["'\x60]?(?:[\s;&)]|$))`)
	// hooksFolderInParts is that folder in join(root, ".claude", "hooks") or root / ".claude" / "hooks".
	hooksFolderInParts = lazy.Regexp(`(["']\.claude["']\)?\s*[,/]\s*["']hooks)(["'])`)
	assignment         = lazy.Regexp(`^\s*(?:(?:const|let|var|local|export|readonly|declare|my)\s+)*` +
		`\$?(\w+)(?:\s*:\s*\w+)?\s*=\s*` + mark + `\s*;?\s*(?:(?:#|//).*)?$`)
	variableUse = lazy.Regexp(`\$\{\w+\}|\$\w+|[.\w]\w*`)
	anyMark     = lazy.Regexp(mark)
	comment     = lazy.Regexp(`^\s*(#|//|/?\*[\s*])`)
	stepUp      = lazy.Regexp(`\.\.["'/]|dirname\b|\.parents?\b`)
	moduleList  = lazy.Regexp(`sys\.path|PYTHONPATH|createRequire`)
	entersMark  = lazy.Regexp(`\b(cd|pushd|chdir)[\s(]+«`)
	// onlyCompares is a script asking whether it was run or imported.
	onlyCompares = lazy.Regexp(`===? *«\d+»|«\d+» *===?`)
)

// A step is one way to lead on from a mark. Its groups are the text before, the mark's number, an
// argument and the text after.
type step struct {
	pattern *regexp.Regexp
	apply   func(from, argument string) string
}

// steps are tried in order. The comment above each gives an example of what it folds.
var steps = sync.OnceValue(func() []step {
	const (
		call    = `(?:\w+\.)*`
		literal = `f?["'\x60]([^"'\x60«]*)["'\x60]`
		// sameCalls give back the path that they are given.
		sameCalls = `(?:join|resolve|Path|str|abspath|realpath|realpathSync|normpath|fileURLToPath)`
		computed  = `([a-zA-Z_][\w.\[\]]*)`
	)
	same := func(from, _ string) string { return from }
	up := func(from, _ string) string { return path.Dir(from) }
	down := func(from, name string) string { return path.Join(from, unknownPart().ReplaceAllString(name, "*")) }
	beside := func(from, name string) string { return down(path.Dir(from), name) }
	anyBelow := func(from, _ string) string { return path.Join(from, "*") }
	upBy := func(from, levels string) string {
		count, _ := strconv.Atoi(levels) // it is one digit
		return path.Join(from, strings.Repeat("../", count+1))
	}
	var all []step
	add := func(pattern string, apply func(from, argument string) string) {
		all = append(all, step{regexp.MustCompile(pattern), apply})
	}
	// ${«1»}
	add(`()\$?\{`+mark+`()\}()`, same)
	// «1»/a/$b
	add(`()`+mark+`(/(?:[\w.@*+/-]|\$?\{\w+\}|\$\w+)*)()`, down)
	// "«1»"
	add(`()f?["'\x60]`+mark+`()["'\x60]()`, same)
	// «1».resolve()
	add(`()`+mark+`()\.(?:resolve\(\)|absolute\(\)|as_posix\(\)|pathname\b|href\b)()`, same)
	// «1».parents[2]
	add(`()`+mark+`\.parents\[(\d)\]()`, upBy)
	// «1».parent
	add(`()`+mark+`()\.parent\b()`, up)
	// «1» / "a"
	add(`()`+mark+`\s*[/+]\s*`+literal+`()`, down)
	// «1».joinpath("a")
	add(`()`+mark+`\.(?:joinpath|glob)\(`+literal+`\)()`, down)
	// «1».with_name("a")
	add(`()`+mark+`\.with_name\(`+literal+`\)()`, beside)
	// «1» / name
	add(`()`+mark+`\s+/\s+`+computed+`()`, anyBelow)
	// join(«1», "a"
	add(`((?:join|resolve|Path)\(\s*)`+mark+`\s*,\s*`+literal+`()`, down)
	// join(«1», name
	add(`((?:join|resolve|Path)\(\s*)`+mark+`\s*,\s*`+computed+`(\s*[,)])`, anyBelow)
	// abspath(«1»)
	add(`()`+call+sameCalls+`\(\s*`+mark+`()\s*\)()`, same)
	// dirname(«1»)
	add(`()`+call+`dirname\(\s*`+mark+`()\s*\)()`, up)
	// $(dirname «1»)
	add(`()(?:\$\(|\x60)\s*dirname\s+(?:--\s+)?`+mark+`()\s*[)\x60]()`, up)
	// $(realpath «1»)
	add(`()\$\(\s*(?:realpath|readlink -f)\s+(?:--\s+)?`+mark+`()\s*\)()`, same)
	// $(cd «1» && pwd)
	add(`()\$\((?:[\w=']*\s+)?cd\s+(?:-[-P]\s+)*`+mark+`()[^()«]*\bpwd(?: -P)?\s*\)()`, same)
	// («1»)
	add(`([^\w$]|^)\(`+mark+`()\)()`, same)
	return all
})

var (
	unknownPart = lazy.Regexp(`\$?\{[^}]*\}|\$\w+`)
	// newURL is JavaScript's way to name a file beside a module.
	newURL = lazy.Regexp(`new URL\(\s*(["'][^"']*["'])\s*,\s*import\.meta\.url\s*\)`)
)

func (r *pathReader) newMark(use pathUse) string {
	r.marks = append(r.marks, use)
	return "«" + strconv.Itoa(len(r.marks)-1) + "»"
}

func (r *pathReader) marked(number string) pathUse {
	i, _ := strconv.Atoi(number) // the reader wrote it
	return r.marks[i]
}

// uses returns the paths that a script works out from its own place, or from the hooks folder.
func (r *pathReader) uses(script, text string) []pathUse {
	const longestLine = 2000 // a bundler's output is no place to follow variables
	var uses []pathUse
	unused := map[string]pathUse{}
	for number, line := range strings.Split(strings.NewReplacer("«", "", "\r", "").Replace(text), "\n") {
		if len(line) > longestLine || comment().MatchString(line) {
			continue
		}
		line = r.fold(r.markStarts(filepath.ToSlash(script), line, unused))
		// The client always sets the variable, so a fallback beside it is never used.
		if strings.Contains(line, "CLAUDE_PROJECT_DIR") && !strings.Contains(text, "unset CLAUDE_PROJECT_DIR") {
			line = anyMark().ReplaceAllStringFunc(line, func(m string) string {
				if r.marked(strings.Trim(m, "«»")).viaProject {
					return m
				}
				return ""
			})
		}
		if match := assignment().FindStringSubmatch(line); match != nil {
			use := r.marked(match[2])
			use.line = number + 1
			r.variables[match[1]], unused[match[1]] = use, use
			continue
		}
		for _, match := range anyMark().FindAllStringSubmatch(onlyCompares().ReplaceAllString(line, ""), -1) {
			use := r.marked(match[1])
			use.line, use.searched, use.entered = number+1, moduleList().MatchString(line), entersMark().MatchString(line)
			use.climbsOn = stepUp().MatchString(line)
			uses = append(uses, use)
		}
	}
	for _, use := range unused { // another file may import the variable
		use.searched = true
		uses = append(uses, use)
	}
	slices.SortStableFunc(uses, func(a, b pathUse) int { return a.line - b.line })
	return uses
}

// markStarts marks the script's own place, the hooks folder, and the variables that hold a known path.
func (r *pathReader) markStarts(script, line string, unused map[string]pathUse) string {
	line = newURL().ReplaceAllString(line, "__dirname + $1")
	target := ""
	if name, _, assigns := strings.Cut(line, "="); assigns && assignedName().MatchString(name) {
		target, line = line[:len(name)+1], line[len(name)+1:]
	}
	markAs := func(place string) func(string) string {
		return func(string) string { return r.newMark(pathUse{path: place}) }
	}
	line = ownFolder().ReplaceAllStringFunc(line, markAs(path.Dir(script)))
	line = ownFile().ReplaceAllStringFunc(line, markAs(script))
	line = target + variableUse().ReplaceAllStringFunc(line, func(word string) string {
		name := strings.Trim(word, "${}")
		use, known := r.variables[name]
		if !known || isShellScript(script) == (name == word) {
			return word
		}
		delete(unused, name)
		return r.newMark(use)
	})
	viaProject := func() string { return r.newMark(pathUse{path: filepath.ToSlash(r.hooksFolder), viaProject: true}) }
	match := hooksFolderUse().FindStringSubmatchIndex(line)
	if match != nil && !strings.Contains(line[match[4]:match[5]], "«") {
		line = line[:match[4]] + viaProject() + strings.TrimLeft(line[match[5]:], "/\"'`")
	}
	if match := projectsHooksFolder().FindStringSubmatchIndex(line); match != nil && !strings.Contains(line, "«") {
		line = line[:match[3]] + viaProject() + line[match[1]:]
	}
	return line
}

var (
	assignedName = lazy.Regexp(`^\s*(\w+\s+)*\$?\w+(\s*:\s*\w+)?\s*$`)
	// projectsHooksFolder is hooksFolderInParts with the expression for the project before it.
	projectsHooksFolder = lazy.Regexp(`^((?:[^=]*=\s*)?(?:[\w.]*(?:join|resolve)\()?).*` +
		`["']\.claude["']\)?\s*[,/]\s*["']hooks["']`)
)

// isShellScript holds where variables are written with a $.
func isShellScript(script string) bool {
	return !slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".rb"}, path.Ext(script))
}

// fold takes steps from the marks of a line until none is left to take.
func (r *pathReader) fold(line string) string {
	for strings.Contains(line, "«") {
		i := slices.IndexFunc(steps(), func(s step) bool { return s.pattern.MatchString(line) })
		if i < 0 {
			break
		}
		line = r.take(steps()[i], line)
	}
	return line
}

// take takes one kind of step wherever a line has it.
func (r *pathReader) take(s step, line string) string {
	var folded strings.Builder
	done := 0
	for _, m := range s.pattern.FindAllStringSubmatchIndex(line, -1) {
		use := r.marked(line[m[4]:m[5]])
		use.path = s.apply(use.path, line[m[6]:m[7]])
		folded.WriteString(line[done:m[3]] + r.newMark(use))
		done = m[8]
	}
	return folded.String() + line[done:]
}
