package shell

import (
	"slices"
	"strconv"
	"strings"
)

// This file has the ways in which cmdlets are told which files to take.

func (p *session) withHome(text string) string {
	if text == "~" || strings.HasPrefix(text, "~/") || strings.HasPrefix(text, `~\`) {
		return p.scope.inherited["HOME"] + text[1:]
	}
	return text
}

// pathOf returns an item as an operand. Quotes do not keep a cmdlet from matching wildcards.
func (p *session) pathOf(each item, hasWildcards bool) field {
	if each.isFile {
		return field{text: each.text}
	}
	text := p.path(p.withHome(strings.TrimPrefix(each.text, "FileSystem::")))
	// Only Windows sets $env:TEMP, so elsewhere this empties the root.
	if hasWildcards && text == p.environment("TEMP")+"/*" && !p.system.Windows && p.getenv("TEMP") == "" {
		text = p.mark("$env:TEMP", Gap{Unset: true}) + "/*"
	}
	escapes := strings.NewReplacer("`[", "[", "`]", "]")
	return field{escapes.Replace(text), hasWildcards && isGlob(text)}
}

// driveOf returns the name of a drive that holds no files, such as env or hklm, or "".
func driveOf(text string) string {
	drive, _, ok := strings.Cut(strings.ToLower(text), ":")
	drive = drive[strings.LastIndexByte(drive, '\\')+1:]
	others := []string{"env", "hklm", "hkcu", "hkcr", "registry", "cert", "alias", "function", "variable", "wsman", "iis"}
	if !ok || !slices.Contains(others, drive) {
		return ""
	}
	return drive
}

// named returns the items that the path parameters name, or else those that are piped in.
func (v *invocation) named() value {
	if v.has("LiteralPath") || v.has("Path") || v.has("FilePath") {
		return v.get("LiteralPath", "Path", "FilePath")
	}
	return v.in.value
}

// operands returns items as paths, less those that name no file.
func (v *invocation) operands(items value, hasWildcards bool) []field {
	var files []field
	for _, each := range items.items {
		if each.text == "" || driveOf(each.text) != "" {
			continue
		}
		file := v.pathOf(each, hasWildcards && !v.isMethod)
		if v.isMethod && v.processDir != v.scope.dir {
			file = v.resolve(v.processDir, file, v.frame.place)
		}
		files = append(files, file)
	}
	return files
}

func (v *invocation) paths() []field { return v.operands(v.named(), !v.has("LiteralPath")) }

// destinations returns a parameter that names where to write, which has several where branches differ.
func (v *invocation) destinations(name string) []field {
	if !v.has(name) {
		return flags(".")
	}
	given := v.get(name)
	if block := given.onlyBlock(); block != nil { // it is run for each item of the input
		given = v.runBlocksIn(given, v.in.value)
	}
	return v.operands(given, false)
}

// filter is the test of -Filter, -Include and -Exclude.
func (v *invocation) filter() findTest {
	test := nameTest(v.get("Include").texts()...)
	if pattern := v.get("Filter").text(); pattern != "" && pattern != "*.*" {
		test = test.and(nameTest(pattern))
	}
	if excluded := v.get("Exclude").texts(); len(excluded) > 0 {
		test = test.and(nameTest(excluded...).not())
	}
	return test
}

// files returns the paths, less those that the filters leave out. With -Recurse, what a filter asks
// for is looked for further down too.
func (v *invocation) files() []field {
	files, test := v.paths(), v.filter()
	if test == nil {
		return files
	}
	for i, file := range files {
		s := search{root: file, test: test}
		if v.on("Recurse") && (v.has("Include") || v.has("Filter")) {
			s.maxDepth = anyDepth
		}
		if folder, name := splitPattern(file.text); file.glob && isGlob(name) {
			s.root, s.minDepth, s.test = folder, 1, nameTest(name).and(test)
			if s.maxDepth == 0 {
				s.maxDepth = 1
			}
		}
		files[i] = field{text: v.listed(s)}
	}
	return files
}

// children is Get-ChildItem for one path. That may name a folder, a file, or a pattern for names.
func (v *invocation) children(path field) value {
	s := search{root: path, minDepth: 1, maxDepth: 1, skipsHistory: !v.on("Force") && !v.on("Hidden"), test: v.filter()}
	if depth, err := strconv.Atoi(v.get("Depth").text()); err == nil && depth >= 0 {
		s.maxDepth = depth + 1
	} else if v.on("Recurse") || v.has("Depth") {
		s.maxDepth = anyDepth
	}
	if v.on("File") != v.on("Directory") {
		s = s.narrowed(isFolderTest(v.on("Directory")))
	}
	if v.on("Hidden") || v.on("ReadOnly") || v.on("System") || v.has("Attributes") {
		s = s.narrowed(undecidedTest())
	}
	folder, name := splitPattern(path.text)
	byName := s.narrowed(nameTest(name))
	byName.root = folder
	if path.glob && isGlob(name) {
		return v.found(byName)
	}
	if v.isFolderToday(path) || name == "" || name == "." || name == ".." {
		return v.found(s)
	}
	itself := s.narrowed(isFolderTest(false))
	itself.minDepth, itself.maxDepth = 0, 0
	if s.maxDepth != 1 && !hasMark(name) && folder.text == "." { // a name that is no folder's is looked for everywhere
		itself = byName
	}
	return v.joinedValues(v.found(s), v.found(itself))
}

// item is Get-Item for one path.
func (v *invocation) item(path field) value {
	if !path.glob {
		return v.fileObject(item{text: path.text})
	}
	s := search{root: path, test: v.filter()}
	if folder, name := splitPattern(path.text); isGlob(name) {
		s = search{root: folder, minDepth: 1, maxDepth: 1, test: nameTest(name).and(s.test)}
	}
	return v.found(s)
}

// eachPath joins what a function gives for each of the paths.
func (v *invocation) eachPath(paths []field, give func(field) value) value {
	values := make([]value, len(paths))
	for i, path := range paths {
		values[i] = give(path)
	}
	return v.joinedValues(values...)
}
