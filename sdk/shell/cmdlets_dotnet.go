package shell

import (
	"encoding/base64"
	"strings"
)

// dotNetMethods are given as cmdlets whose parameters are all positional.
var dotNetMethods = []cmdlet{
	{
		names:      []string{"[File]::Delete", "[Directory]::Delete", "[FileInfo].Delete", "[FileSystem]::DeleteFile"},
		positional: []string{"Path", "Recurse"}, like: "rm", acts: deleteMethod,
	},
	{
		names: []string{"[FileSystem]::DeleteDirectory", ".DeleteFolder"}, positional: []string{"Path"}, rest: "Options",
		like: "rm", acts: deleteFolderMethod,
	},
	{
		names: []string{"[File]::WriteAllText"}, positional: []string{"Path", "Value"}, like: "tee", acts: setContent,
	},
	{
		names:      []string{"[File]::WriteAllLines", "[File]::WriteAllBytes", "[File]::Create", "[File]::CreateText"},
		positional: []string{"Path", "Value"}, like: "tee", acts: setContent,
	},
	{names: []string{"[StreamWriter]::new"}, positional: []string{"Path", "Append"}, like: "tee", acts: export},
	{
		names: []string{"[File]::AppendAllText", "[File]::AppendAllLines"}, positional: []string{"Path", "Value"},
		like: "tee", acts: addContent,
	},
	{
		names:      []string{"[File]::ReadAllText", "[File]::ReadAllLines", "[File]::ReadLines", "[File]::ReadAllBytes"},
		positional: []string{"Path"}, acts: getContent,
	},
	{
		names: []string{"[File]::Copy", "[FileInfo].CopyTo"}, positional: []string{"Path", "Destination", "Force"},
		like: "cp", acts: copyMethod,
	},
	{
		names:      []string{"[File]::Move", "[Directory]::Move", "[FileInfo].MoveTo"},
		positional: []string{"Path", "Destination", "Force"}, like: "mv", acts: moveItem,
	},
	{names: []string{"[Directory]::CreateDirectory"}, positional: []string{"Path"}, like: "mkdir", acts: newFolder},
	{names: []string{"[File]::Exists", "[Directory]::Exists"}, positional: []string{"Path"}, acts: testPath},
	{
		names:      []string{"[Directory]::GetFiles", "[Directory]::EnumerateFiles", "[FileInfo].GetFiles"},
		positional: []string{"Path", "Filter", "Recurse"}, acts: getFiles,
	},
	{
		names: []string{"[ZipFile]::ExtractToDirectory"}, positional: []string{"Path", "DestinationPath", "Force"},
		like: "cp", acts: expandArchive,
	},
	{names: []string{"[Path]::Combine", "[Path]::Join"}, rest: "Parts", acts: combinePaths},
	{
		names:      []string{"[Path]::GetFullPath", "[FileInfo]::new", "[DirectoryInfo]::new"},
		positional: []string{"Path"}, acts: getItem,
	},
	{names: []string{"[Path]::GetDirectoryName"}, positional: []string{"Path"}, acts: splitPath},
	{names: []string{"[Path]::GetTempPath"}, acts: tempFolder},
	{names: []string{"[Path]::GetTempFileName"}, acts: temporaryFile},
	{names: []string{"[Path]::GetRandomFileName", "[Guid]::NewGuid"}, acts: freshName},
	{names: []string{"[Environment]::GetFolderPath"}, positional: []string{"Name"}, acts: specialFolder},
	{names: []string{"[Environment]::GetEnvironmentVariable"}, positional: []string{"Name"}, acts: getEnvironment},
	{
		names: []string{"[Environment]::SetEnvironmentVariable"}, positional: []string{"Name", "Value", "Target"},
		acts: setEnvironment,
	},
	{names: []string{".DownloadString", ".DownloadData"}, positional: []string{"Uri"}, like: "curl", acts: webRequest},
	{names: []string{".DownloadFile"}, positional: []string{"Source", "Destination"}, like: "curl", acts: download},
	{names: []string{"[ScriptBlock]::Create"}, positional: []string{"Text"}, acts: createBlock},
	{names: []string{".GetBytes", ".GetString"}, positional: []string{"Text"}, acts: sameText},
	{names: []string{"[Convert]::ToBase64String"}, positional: []string{"Text"}, acts: encodeCommand},
	{names: []string{"[String]::IsNullOrEmpty", "[String]::IsNullOrWhiteSpace"}, rest: "Text", acts: tellsNothing},
}

func deleteMethod(v *invocation) value {
	v.as("rm", flagIf(v.on("Recurse"), "-r"), v.paths())
	return value{}
}

// deleteFolderMethod leaves alone what goes to the Recycle Bin, as trash is.
func deleteFolderMethod(v *invocation) value {
	if !strings.Contains(v.get("Options").text(), "SendToRecycleBin") {
		v.as("rm", flags("-r"), v.paths())
	}
	return value{}
}

func copyMethod(v *invocation) value {
	return v.transfer("cp", flagIf(!v.on("Force"), "-n"), v.destinations("Destination"))
}

func getFiles(v *invocation) value {
	return v.eachPath(v.paths(), func(folder field) value {
		s := search{root: folder, minDepth: 1, maxDepth: 1, test: v.filter().and(isFolderTest(false))}
		if v.on("Recurse") && !strings.Contains(v.get("Recurse").text(), "TopDirectoryOnly") {
			s.maxDepth = anyDepth
		}
		return v.found(s)
	})
}

// combinePaths starts afresh at a part that is absolute.
func combinePaths(v *invocation) value {
	var whole string
	for _, part := range v.get("Parts").texts() {
		part = strings.ReplaceAll(part, `\`, "/")
		if whole == "" || isRooted(part, v.frame.place) {
			whole = part
		} else if v.spend(len(whole)) {
			whole = strings.TrimSuffix(whole, "/") + "/" + part
		}
	}
	return textValue(whole)
}

func tempFolder(v *invocation) value { return textValue(v.environment("TEMP") + "/") }

// specialFolders are below the home folder.
var specialFolders = [...]struct{ name, below string }{
	{"UserProfile", ""}, {"Desktop", "/Desktop"}, {"DesktopDirectory", "/Desktop"}, {"MyDocuments", "/Documents"},
	{"Personal", "/Documents"}, {"MyPictures", "/Pictures"}, {"MyMusic", "/Music"}, {"MyVideos", "/Videos"},
	{"ApplicationData", "/AppData/Roaming"}, {"LocalApplicationData", "/AppData/Local"},
}

func specialFolder(v *invocation) value {
	// An enum's member arrives as the gap of a method that the tables lack.
	name := strings.Trim(v.word(field{text: v.get("Name").text()}).Text, "$()")
	name = name[strings.LastIndexByte(name, ':')+1:]
	for _, folder := range specialFolders {
		if strings.EqualFold(folder.name, name) {
			return textValue(v.scope.inherited["HOME"] + folder.below)
		}
	}
	return textValue(v.scope.inherited["HOME"] + "/" + v.unknown(name))
}

func getEnvironment(v *invocation) value { return textValue(v.environment(v.get("Name").text())) }

// setEnvironment changes this process, or else what Windows stores for later ones, as setx does.
func setEnvironment(v *invocation) value {
	name, text := v.get("Name").text(), v.get("Value").text()
	target := strings.ToLower(v.word(field{text: v.get("Target").text()}).Text)
	if target == "" || strings.Contains(target, "process") {
		v.setEnvironment(name, text)
	} else {
		v.as("setx", flags(name, text))
	}
	return value{}
}

func createBlock(v *invocation) value {
	code := v.get("Text").text()
	return one(item{text: code, block: evaluatingBlock(code)})
}

func sameText(v *invocation) value { return v.get("Text") }

// encodeCommand gives what -EncodedCommand takes, for code that is written out on the line.
func encodeCommand(v *invocation) value {
	text := v.get("Text").text()
	if v.sourceOf(text) != nil || !v.spend(4*len(text)) {
		return textValue(v.derived("base64", text))
	}
	return textValue(base64.StdEncoding.EncodeToString(encodeUTF16(text)))
}

func tellsNothing(v *invocation) value { return textValue(v.hidden("…", v.get("Text").text())) }
