package shell

import (
	"path"
	"slices"
	"strings"
)

// contentCmdlets read and write what files hold.
var contentCmdlets = []cmdlet{
	{
		names: []string{"Get-Content", "gc", "type"}, programs: []string{"cat"}, positional: []string{"Path"},
		switches: []string{"Raw", "Wait", "Force", "AsByteStream"}, acts: getContent,
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude", "TotalCount", "Tail", "Encoding", "ReadCount"},
	},
	{
		names: []string{"Import-Csv", "ipcsv"}, positional: []string{"Path", "Delimiter"}, switches: []string{"UseCulture"},
		valued: []string{"LiteralPath"}, acts: getContent,
	},
	{
		names: []string{"Format-Hex", "fhx"}, positional: []string{"Path"}, switches: []string{"Raw"},
		valued: []string{"LiteralPath", "InputObject"}, acts: formatHex,
	},
	{
		names: []string{"Get-FileHash"}, positional: []string{"Path", "Algorithm"}, valued: []string{"LiteralPath"},
		acts: getFileHash,
	},
	{
		names: []string{"Select-String", "sls"}, positional: []string{"Pattern", "Path"}, acts: selectString,
		switches: []string{"SimpleMatch", "CaseSensitive", "Quiet", "List", "NoEmphasis", "NotMatch", "AllMatches", "Raw"},
		valued:   []string{"LiteralPath", "Include", "Exclude", "InputObject", "Context"},
	},
	{
		names: []string{"Set-Content"}, programs: []string{"sc"}, positional: []string{"Path", "Value"},
		switches: []string{"NoNewline", "Force", "PassThru", "AsByteStream"}, like: "tee", acts: setContent,
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude", "Encoding"},
	},
	{
		names: []string{"Add-Content"}, programs: []string{"ac"}, positional: []string{"Path", "Value"},
		switches: []string{"NoNewline", "Force", "PassThru", "AsByteStream"}, like: "tee", acts: addContent,
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude", "Encoding"},
	},
	{
		names: []string{"Clear-Content", "clc"}, positional: []string{"Path"}, switches: []string{"Force"},
		valued: []string{"LiteralPath", "Filter", "Include", "Exclude"}, like: "truncate", acts: clearContent,
	},
	{
		names: []string{"Out-File"}, positional: []string{"FilePath", "Encoding"},
		switches: []string{"Append", "Force", "NoClobber", "NoNewline"}, valued: []string{"LiteralPath", "InputObject"},
		like: "tee", acts: outFile,
	},
	{
		names: []string{"Tee-Object"}, programs: []string{"tee"}, positional: []string{"FilePath"},
		switches: []string{"Append"}, valued: []string{"LiteralPath", "InputObject", "Variable", "Encoding"},
		like: "tee", acts: teeObject,
	},
	{
		names: []string{"Export-Csv", "epcsv"}, positional: []string{"Path", "Delimiter"}, like: "tee", acts: export,
		switches: []string{"Append", "Force", "NoClobber", "NoTypeInformation", "IncludeTypeInformation", "UseCulture",
			"NoHeader"},
		valued: []string{"LiteralPath", "InputObject"},
	},
	{
		names: []string{"Export-Clixml"}, positional: []string{"Path"}, switches: []string{"Force", "NoClobber"},
		valued: []string{"LiteralPath", "InputObject"}, like: "tee", acts: export,
	},
	{
		names: []string{"Start-Transcript"}, positional: []string{"Path"}, valued: []string{"LiteralPath"},
		switches: []string{"Append", "Force", "NoClobber", "IncludeInvocationHeader", "UseMinimalHeader"},
		like:     "tee", acts: export,
	},
	{
		names: []string{"Expand-Archive"}, positional: []string{"Path", "DestinationPath"},
		switches: []string{"Force", "PassThru"}, valued: []string{"LiteralPath"}, like: "cp", acts: expandArchive,
	},
	{
		names: []string{"Compress-Archive"}, positional: []string{"Path", "DestinationPath"},
		switches: []string{"Force", "Update", "PassThru"}, valued: []string{"LiteralPath"}, like: "cp", acts: compressArchive,
	},
}

func getContent(v *invocation) value {
	if other, ok := v.itemsOfOtherDrive(); ok {
		return other
	}
	files := v.files()
	if len(files) == 0 {
		return value{}
	}
	text := v.as("cat", files)
	if !v.on("Raw") && !strings.HasSuffix(v.c.Name(), "Text") {
		text.shape = list
	}
	return text
}

func formatHex(v *invocation) value { return v.searchWith("xxd", nil) }

func getFileHash(v *invocation) value { return v.as("sha256sum", v.paths()) }

func selectString(v *invocation) value {
	options := slices.Concat(
		flagIf(!v.on("CaseSensitive"), "-i"), flagIf(v.on("NotMatch"), "-v"), flagIf(v.on("Quiet"), "-q"),
		flagIf(v.on("SimpleMatch"), "-F"), flagIf(!v.on("SimpleMatch"), "-E"),
	)
	for _, pattern := range v.get("Pattern").texts() {
		options = append(options, flags("-e", pattern)...)
	}
	return v.searchWith("grep", options)
}

// searchWith reads the files that are named or piped in as objects, and else the text that is piped in.
func (v *invocation) searchWith(program string, options []field) value {
	isFile := func(each item) bool { return each.isFile }
	if v.has("Path") || v.has("LiteralPath") || slices.ContainsFunc(v.in.items, isFile) {
		return v.as(program, options, v.files())
	}
	return v.asFilter(program, options)
}

// write gives the cmdlet a redirect to each file. Text that was read from the same file is an edit of it.
func (v *invocation) write(mode Mode, files []field, text string) {
	content := v.word(field{text: text})
	for _, file := range files {
		if mode == Overwrite && v.wasReadFrom(content, file) {
			v.standIn(v.c, text, "sed", flags("-i", v.unknown("…")), []field{file})
		} else {
			v.redirect(v.c, mode, file, text)
		}
	}
}

func (v *invocation) wasReadFrom(content Word, file field) bool {
	wanted := v.word(v.resolve(v.scope.dir, file, v.frame.place))
	for source := range content.Sources() {
		if !v.spend(wordCost) || source.Name() != "cat" || len(source.Args) != 1 {
			continue
		}
		read := v.word(v.resolve(field{text: v.marked(source.Dir)}, field{text: v.marked(source.Args[0])}, v.frame.place))
		if read.Text == wanted.Text && slices.Equal(read.Gaps, wanted.Gaps) {
			return true
		}
	}
	return false
}

// content returns values as the text of a file.
func (v *invocation) content(values value) string {
	switch {
	case values.shape == choice:
		return v.derived("if", v.printed(values))
	case v.on("NoNewline") || strings.HasSuffix(v.c.Program.Text, "Text"):
		return strings.Join(values.texts(), "")
	}
	return v.printed(values)
}

func (v *invocation) writeValue(mode Mode) value {
	values := v.get("Value")
	if !v.has("Value") {
		values = v.in.value
	}
	v.write(mode, v.files(), v.content(values))
	return value{}
}

func setContent(v *invocation) value { return v.writeValue(Overwrite) }

func addContent(v *invocation) value { return v.writeValue(Append) }

func clearContent(v *invocation) value {
	v.write(Overwrite, v.files(), "")
	return value{}
}

// outputMode takes -NoClobber for appending, since both make a missing file and neither loses anything.
func (v *invocation) outputMode() Mode {
	if v.get("Append").isTrue() || v.get("NoClobber").isTrue() {
		return Append
	}
	return Overwrite
}

func (v *invocation) outputFiles() []field {
	return v.operands(v.get("LiteralPath", "FilePath", "Path"), false)
}

func outFile(v *invocation) value {
	v.write(v.outputMode(), v.outputFiles(), v.content(v.objects()))
	return value{}
}

func teeObject(v *invocation) value {
	if outFile(v); v.has("Variable") {
		v.assignVariable(v.get("Variable").text(), v.objects())
	}
	return v.objects()
}

func export(v *invocation) value {
	v.write(v.outputMode(), v.outputFiles(), v.derived(v.c.Program.Text, v.printed(v.objects())))
	return value{}
}

func expandArchive(v *invocation) value {
	for _, archive := range v.paths() {
		folders := v.destinations("DestinationPath")
		if !v.has("DestinationPath") {
			folders = flags(strings.TrimSuffix(path.Base(archive.text), ".zip"))
		}
		for _, folder := range folders {
			v.as("unzip", flagIf(v.on("Force"), "-o"), []field{archive, {text: "-d"}, folder})
		}
	}
	return value{}
}

func compressArchive(v *invocation) value {
	for _, archive := range v.destinations("DestinationPath") {
		if v.on("Force") {
			v.as("tar", flags("-cf"), []field{archive}, v.paths())
		} else {
			v.as("zip", flags("-r"), []field{archive}, v.paths())
		}
	}
	return value{}
}
