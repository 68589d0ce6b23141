package shell

import (
	"path"
	"slices"
	"strings"
)

// A cmdBuiltin is one of cmd's own commands. It is listed by its first name, which no Unix command has.
type cmdBuiltin struct {
	names []string
	acts  func(*cmdCall) string
}

var cmdBuiltins = [...]cmdBuiltin{
	{[]string{"rd", "rmdir"}, removeFolders},
	{[]string{"del", "erase"}, deleteFiles},
	{[]string{"copy"}, copyFiles},
	{[]string{"move"}, moveFiles},
	{[]string{"ren", "rename"}, renameFile},
	{[]string{"md", "mkdir"}, makeFolders},
	{[]string{"mklink"}, makeLink},
	{[]string{"type", "more"}, typeFiles},
	{[]string{"dir"}, listFiles},
	{[]string{"chdir", "cd"}, changeFolder},
	{[]string{"PUSHD"}, changeFolder},
	{[]string{"POPD"}, changeFolder},
	{[]string{"ECHO"}, echoText},
	{[]string{"SET"}, setText},
}

func cmdBuiltinNamed(name string) *cmdBuiltin {
	for i := range cmdBuiltins {
		if containsFold(cmdBuiltins[i].names, name) {
			return &cmdBuiltins[i]
		}
	}
	return nil
}

// A cmdCall is the translator at one builtin.
type cmdCall struct {
	*translator
	typed *Command
	switches
	// operands are paths, in which * and ? are wildcards.
	operands []field
}

// run records a builtin, and returns what it prints.
func (b *cmdBuiltin) run(t *translator, typed *Command) string {
	given, operands := splitSwitches(typed.Args)
	c := &cmdCall{translator: t, typed: typed, switches: given}
	for _, operand := range t.fields(operands) {
		text := t.path(operand.text)
		c.operands = append(c.operands, field{text, strings.ContainsAny(text, "*?")})
	}
	t.record(typed)
	t.last = outcomeOf(typed, t.known)
	if c.has("?") {
		return ""
	}
	return b.acts(c)
}

func (c *cmdCall) as(program string, args ...[]field) string {
	return c.standIn(c.typed, "", program, args...)
}

// switches are those of a Windows program, in lower case and without their slashes.
type switches []string

// has takes /a:d for /a too.
func (given switches) has(names ...string) bool {
	return slices.ContainsFunc(given, func(typed string) bool {
		name, _, _ := strings.Cut(typed, ":")
		return slices.Contains(names, typed) || slices.Contains(names, name)
	})
}

// isCmdSwitch knows /s, /s/q, and //s, which is how Git Bash has to be given one.
func isCmdSwitch(text string) bool {
	names, ok := strings.CutPrefix(text, "/")
	names, _, _ = strings.Cut(strings.TrimPrefix(names, "/"), ":")
	if !ok || names == "" || strings.ContainsAny(names, `\*.`) || hasMark(names) {
		return false
	}
	parts := strings.Split(names, "/")
	return len(parts) == 1 || !slices.ContainsFunc(parts, func(part string) bool { return len(part) != 1 })
}

func hasCmdSwitch(args []field) bool {
	return slices.ContainsFunc(args, func(arg field) bool { return len(arg.text) == 2 && isCmdSwitch(arg.text) })
}

func splitSwitches(args []Word) (given switches, operands []Word) {
	for _, arg := range args {
		if isCmdSwitch(arg.Text) {
			given = append(given, strings.Split(strings.ToLower(strings.TrimLeft(arg.Text, "/")), "/")...)
		} else if arg.Text != "" {
			operands = append(operands, arg)
		}
	}
	return given, operands
}

// cmdNameTest knows that a name without a dot fits *.* too.
func cmdNameTest(pattern string) findTest {
	if pattern == "*.*" || pattern == "*" {
		return nil
	}
	return nameTest(strings.ReplaceAll(pattern, "[", `\[`))
}

func removeFolders(c *cmdCall) string {
	if !c.has("s") { // it then takes only what is empty
		return ""
	}
	return c.as("rm", flags("-r"), c.operands)
}

// deleteFiles takes a folder for all the files in it. With /s, it looks for each name in every folder below.
func deleteFiles(c *cmdCall) string {
	var files []field
	for _, operand := range c.operands {
		for _, s := range c.searches(operand, isFolderTest(false)) {
			files = append(files, field{text: c.listed(s)})
		}
		if !operand.glob {
			files = append(files, operand)
		}
	}
	return c.as("rm", files)
}

// searches returns what an operand of del or dir stands for, besides itself.
func (c *cmdCall) searches(operand field, test findTest) []search {
	folder, name := splitPattern(operand.text)
	inside := search{root: operand, minDepth: 1, maxDepth: 1, skipsHistory: !c.has("s", "a"), test: test}
	if c.has("s") {
		inside.maxDepth = anyDepth
	}
	byName := inside.narrowed(cmdNameTest(name))
	byName.root = folder
	switch {
	case hasMark(name) && !operand.glob:
		return nil
	case operand.glob:
		return []search{byName}
	case c.isFolderToday(operand) || name == "" || name == "." || name == "..":
		return []search{inside}
	case c.has("s"):
		return []search{inside, byName}
	case path.Ext(name) == "":
		return []search{inside}
	}
	return nil
}

func listFiles(c *cmdCall) string {
	if !c.has("b") {
		return c.outputOf(c.typed)
	}
	var test findTest
	if c.has("ad", "a:d", "a-d", "a:-d") {
		test = isFolderTest(c.has("ad", "a:d"))
	}
	var lines strings.Builder
	for _, operand := range c.operandsOrHere() {
		for _, s := range c.searches(operand, test) {
			lines.WriteString(c.listed(s) + "\n")
		}
	}
	return lines.String()
}

func (c *cmdCall) operandsOrHere() []field {
	if len(c.operands) == 0 {
		return flags(".")
	}
	return c.operands
}

// copyFiles copies the files of a folder, and joins those that have + between them.
func copyFiles(c *cmdCall) string {
	sources, destination := c.operands, flags(".")
	if last := len(sources) - 1; last > 0 {
		sources, destination = sources[:last], sources[last:]
	}
	for i, source := range sources {
		if c.isFolderToday(source) {
			sources[i] = field{source.text + "/*", true}
		}
	}
	if len(sources) > 1 || (len(sources) == 1 && strings.Contains(sources[0].text, "+")) {
		return c.as("truncate", destination)
	}
	return c.as("cp", sources, destination)
}

func moveFiles(c *cmdCall) string {
	if len(c.operands) == 1 {
		return c.as("mv", c.operands, flags("."))
	}
	return c.as("mv", c.operands)
}

func renameFile(c *cmdCall) string {
	if len(c.operands) != 2 {
		return ""
	}
	folder, _ := splitPattern(c.operands[0].text)
	name := c.operands[1].text
	if c.operands[1].glob {
		name = c.unknown(name)
	}
	return c.as("mv", flags("-n", "-T"), c.operands[:1], flags(folder.text+"/"+name))
}

func makeFolders(c *cmdCall) string { return c.as("mkdir", flags("-p"), c.operands) }

func makeLink(c *cmdCall) string {
	slices.Reverse(c.operands)
	return c.as("ln", flags("-s", "-T"), c.operands)
}

func typeFiles(c *cmdCall) string {
	if len(c.operands) == 1 && c.operands[0].text == "/dev/null" {
		return ""
	}
	return c.standIn(c.typed, c.frame.stdin, "cat", c.operands)
}

// changeFolder needs no quotes around a name with spaces.
func changeFolder(c *cmdCall) string {
	switch name := c.typed.Name(); {
	case name == "POPD":
		return c.as("popd")
	case len(c.operands) == 0:
		return c.scope.dir.text + "\n"
	case name == "PUSHD":
		return c.as("pushd", []field{joinFields(c.operands)})
	}
	return c.as("cd", []field{joinFields(c.operands)})
}

func echoText(c *cmdCall) string {
	return c.as("echo", flags(strings.TrimPrefix(c.joined(c.typed.Args), ".")))
}

func setText(c *cmdCall) string {
	_, operands := splitSwitches(c.typed.Args)
	name, text, assigns := strings.Cut(c.joined(operands), "=")
	switch {
	case !assigns:
		return c.as("printenv")
	case c.has("a", "p"):
		text = c.unknown("%" + name + "%")
	}
	c.setEnvironment(name, text)
	return ""
}
