package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// itemCmdlets list, make, move and delete files, and work with paths.
var itemCmdlets = []cmdlet{
	{
		names: []string{"Remove-Item", "ri", "del", "erase", "rd"}, programs: []string{"rm", "rmdir"},
		positional: []string{"Path"}, rest: "Path", switches: []string{"Recurse", "Force"},
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude"}, like: "rm", acts: removeItem,
	},
	{
		names: []string{"Copy-Item", "cpi", "copy"}, programs: []string{"cp"},
		positional: []string{"Path", "Destination"}, switches: []string{"Recurse", "Force", "Container", "PassThru"},
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude", "ToSession", "FromSession"},
		like:   "cp", acts: copyItem,
	},
	{
		names: []string{"Move-Item", "mi", "move"}, programs: []string{"mv"},
		positional: []string{"Path", "Destination"}, switches: []string{"Force", "PassThru"},
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude"}, like: "mv", acts: moveItem,
	},
	{
		names: []string{"Rename-Item", "rni", "ren"}, positional: []string{"Path", "NewName"},
		switches: []string{"Force", "PassThru"}, valued: []string{"LiteralPath"}, like: "mv", acts: renameItem,
	},
	{
		names: []string{"New-Item", "ni"}, positional: []string{"Path"}, switches: []string{"Force"},
		valued: []string{"Name", "ItemType", "Value"}, like: "tee", acts: newItem,
	},
	{
		names: []string{"mkdir", "md"}, positional: []string{"Path"}, rest: "Path", switches: []string{"Force"},
		valued: []string{"Name"}, like: "mkdir", acts: newFolder,
	},
	{
		names: []string{"Get-ChildItem", "gci", "dir"}, programs: []string{"ls"}, positional: []string{"Path", "Filter"},
		switches: []string{"Recurse", "Force", "Name", "File", "Directory", "Hidden", "ReadOnly", "System", "FollowSymlink"},
		valued:   []string{"LiteralPath", "Include", "Exclude", "Depth", "Attributes"}, acts: getChildItem,
	},
	{
		names: []string{"Get-Item", "gi"}, positional: []string{"Path"}, switches: []string{"Force"},
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude"}, acts: getItem,
	},
	{
		names: []string{"Resolve-Path", "rvpa"}, positional: []string{"Path"}, switches: []string{"Relative", "Force"},
		valued: []string{"LiteralPath"}, acts: getItem,
	},
	{
		names: []string{"Convert-Path", "cvpa"}, positional: []string{"Path"}, switches: []string{"Force"},
		valued: []string{"LiteralPath"}, acts: getItem,
	},
	{
		names: []string{"Test-Path"}, positional: []string{"Path"}, switches: []string{"IsValid"},
		valued: []string{"LiteralPath", "PathType"}, acts: testPath,
	},
	{
		names: []string{"Join-Path"}, positional: []string{"Path", "ChildPath"}, rest: "AdditionalChildPath",
		switches: []string{"Resolve"}, valued: []string{"AdditionalChildPath"}, acts: joinPath,
	},
	{
		names: []string{"Split-Path"}, positional: []string{"Path"}, valued: []string{"LiteralPath"}, acts: splitPath,
		switches: []string{"Parent", "Leaf", "LeafBase", "Extension", "Qualifier", "NoQualifier", "Resolve", "IsAbsolute"},
	},
	{
		names: []string{"Set-Location", "sl", "cd", "chdir"}, positional: []string{"Path"}, switches: []string{"PassThru"},
		valued: []string{"LiteralPath"}, acts: setLocation,
	},
	{
		names: []string{"Push-Location", "pushd"}, positional: []string{"Path"}, switches: []string{"PassThru"},
		valued: []string{"LiteralPath"}, acts: pushLocation,
	},
	{names: []string{"Pop-Location", "popd"}, switches: []string{"PassThru"}, acts: popLocation},
	{names: []string{"Get-Location", "gl", "pwd"}, switches: []string{"Stack"}, acts: getLocation},
	{names: []string{"New-TemporaryFile"}, acts: temporaryFile},
}

func removeItem(v *invocation) value {
	for _, each := range v.named().items {
		if key, ok := registryKey(each.text); ok {
			v.as("reg", flags("delete", key))
		} else if _, name, _ := strings.Cut(each.text, ":"); driveOf(each.text) == "env" {
			v.setEnvironment(strings.TrimLeft(name, `\/`), "")
		}
	}
	if files := v.files(); len(files) > 0 && !v.has("Stream") {
		v.as("rm", flagIf(v.on("Recurse"), "-r"), files)
	}
	return value{}
}

func copyItem(v *invocation) value {
	if v.has("ToSession") || v.has("FromSession") {
		return value{}
	}
	return v.transfer("cp", flagIf(v.on("Recurse"), "-r"), v.destinations("Destination"))
}

func moveItem(v *invocation) value {
	return v.transfer("mv", flagIf(!v.on("Force") && !v.mayBeProgram, "-n"), v.destinations("Destination"))
}

func (v *invocation) transfer(program string, options, destinations []field) value {
	sources := v.files()
	for _, destination := range destinations {
		if len(sources) > 0 {
			v.as(program, options, sources, []field{destination})
		}
	}
	return value{}
}

// renameItem never replaces a file, even with -Force.
func renameItem(v *invocation) value {
	for _, source := range v.paths() {
		folder, _ := splitPattern(source.text)
		for _, name := range v.destinations("NewName") {
			v.as("mv", flags("-n", "-T"), []field{source, v.resolve(folder, name, v.frame.place)})
		}
	}
	return value{}
}

// newPaths returns the paths of New-Item, which may be given as a folder and a name.
func (v *invocation) newPaths() []field {
	if !v.has("Name") {
		return v.operands(v.get("Path"), false)
	}
	var names []field
	for _, folder := range v.destinations("Path") {
		names = append(names, field{text: folder.text + "/" + v.path(v.get("Name").text())})
	}
	return names
}

func newItem(v *invocation) value {
	kind := strings.ToLower(v.get("ItemType").text())
	if strings.HasPrefix(kind, "d") {
		return newFolder(v)
	}
	return v.eachPath(v.newPaths(), func(name field) value {
		switch text := v.joinedValues(v.in.value, v.get("Value")).text(); {
		case kind != "" && !strings.HasPrefix(kind, "f"): // a link of some kind
			v.as("ln", flags("-s", "-T"), flagIf(v.on("Force"), "-f"), v.operands(v.get("Value"), false), []field{name})
		case v.on("Force"):
			v.write(Overwrite, []field{name}, text)
		case text == "":
			v.as("touch", []field{name})
		default: // it fails where there is a file
			v.write(Append, []field{name}, text)
		}
		return v.item(name)
	})
}

func newFolder(v *invocation) value {
	folders := v.newPaths()
	v.as("mkdir", flags("-p"), folders)
	return v.eachPath(folders, v.item)
}

func getChildItem(v *invocation) value {
	if other, ok := v.itemsOfOtherDrive(); ok {
		return other
	}
	if !v.in.given && !v.has("Path") && !v.has("LiteralPath") {
		return v.children(field{text: "."})
	}
	return v.eachPath(v.paths(), v.children)
}

func getItem(v *invocation) value {
	if other, ok := v.itemsOfOtherDrive(); ok {
		return other
	}
	return v.eachPath(v.paths(), v.item)
}

// itemsOfOtherDrive reads env:, the registry and their like.
func (v *invocation) itemsOfOtherDrive() (value, bool) {
	text := v.named().text()
	_, name, _ := strings.Cut(text, ":")
	name = strings.TrimLeft(name, `\/`)
	switch {
	case driveOf(text) == "":
		return value{}, false
	case driveOf(text) != "env":
		return textValue(strings.TrimRight(text, `\/`) + `\` + v.unknown("…")), true
	case name == "" || isGlob(name):
		return v.as("printenv"), true
	}
	return v.as("printenv", flags(strings.ToUpper(name))), true
}

func testPath(v *invocation) value {
	result := item{text: v.unknown("$(Test-Path)")}
	operator := "-e"
	if kind := strings.ToLower(v.get("PathType").text()); kind == "leaf" {
		operator = "-f"
	} else if kind == "container" {
		operator = "-d"
	}
	if files := v.paths(); len(files) == 1 && !v.on("IsValid") {
		result.test = v.command("test", slices.Concat(flags(operator), files), "")
	}
	return one(result)
}

func joinPath(v *invocation) value {
	return v.mapped(v.named(), func(folder item) value {
		parts := []value{textValue(strings.TrimRight(folder.text, `\/`))}
		for _, child := range slices.Concat([]value{v.get("ChildPath")}, v.get("AdditionalChildPath").each()) {
			if len(child.items) > 0 && child.shape == scalar {
				child = textValue(strings.TrimLeft(child.text(), `\/`))
			}
			parts = append(parts, textValue("/"), child)
		}
		return v.concatenated(parts...)
	})
}

// each returns a value for each item.
func (v value) each() []value {
	values := make([]value, len(v.items))
	for i := range v.items {
		values[i] = value{items: v.items[i : i+1 : i+1]}
	}
	return values
}

func splitPath(v *invocation) value {
	return v.eachPath(v.paths(), func(whole field) value {
		folder, name := splitPattern(strings.TrimRight(whole.text, "/"))
		switch {
		case hasMark(name), v.on("Extension"), v.on("Qualifier"), v.on("NoQualifier"), v.on("IsAbsolute"):
			return textValue(v.hidden("$(Split-Path)", whole.text))
		case v.on("Leaf"):
			return textValue(name)
		case v.on("LeafBase"):
			return textValue(strings.TrimSuffix(name, path.Ext(name)))
		}
		return textValue(cmp.Or(strings.TrimSuffix(folder.text, "/"), "/"))
	})
}

func setLocation(v *invocation) value { return v.moveTo("cd") }

func pushLocation(v *invocation) value {
	if len(v.named().items) == 0 {
		return v.as("pushd", flags("."))
	}
	return v.moveTo("pushd")
}

func (v *invocation) moveTo(builtin string) value {
	switch folders, given := v.paths(), v.named(); {
	case given.text() == "-":
		return v.as(builtin, flags("-"))
	case len(folders) == 1 || len(given.items) == 0:
		return v.as(builtin, folders)
	}
	return v.as(builtin, flags(v.unknown("$PWD")))
}

func popLocation(v *invocation) value { return v.as("popd") }

func getLocation(v *invocation) value { return v.location() }

func temporaryFile(v *invocation) value {
	return one(item{text: v.environment("TEMP") + "/" + v.freshName("tmpXXXX"), isFile: true})
}
