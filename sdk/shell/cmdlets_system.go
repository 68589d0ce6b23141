package shell

import (
	"strings"
)

// systemCmdlets reach other programs, the network, disks, the registry, databases and clouds.
var systemCmdlets = []cmdlet{
	{
		names: []string{"Start-Process", "saps", "start"}, positional: []string{"FilePath", "ArgumentList"},
		switches: []string{"Wait", "NoNewWindow", "PassThru", "LoadUserProfile", "UseNewEnvironment"}, acts: startProcess,
		valued: []string{"WorkingDirectory", "RedirectStandardOutput", "RedirectStandardError", "WindowStyle", "Verb"},
	},
	{
		names: []string{"Invoke-WebRequest", "iwr"}, programs: []string{"curl", "wget"}, positional: []string{"Uri"},
		switches: webSwitches, valued: webParameters, like: "curl", acts: webRequest,
	},
	{
		names: []string{"Invoke-RestMethod", "irm"}, positional: []string{"Uri"},
		switches: webSwitches, valued: webParameters, like: "curl", acts: webRequest,
	},
	{
		names: []string{"Start-BitsTransfer"}, positional: []string{"Source", "Destination"},
		switches: []string{"Asynchronous"}, like: "curl", acts: download,
	},
	{names: []string{"Get-Date"}, switches: []string{"AsUTC"}, valued: []string{"Format", "UFormat"}, acts: getDate},
	{names: []string{"New-Guid"}, switches: []string{"Empty"}, acts: freshName},
	{names: []string{"Get-Random"}, switches: []string{"Shuffle"}, valued: []string{"InputObject"}, acts: getRandom},
	{
		names: []string{"Format-Volume"}, positional: []string{"DriveLetter"},
		switches: []string{"Full", "Force", "Compress", "UseLargeFRS", "DevDrive", "AsJob"}, like: "mkfs", acts: formatVolume,
	},
	{
		names: []string{"Clear-Disk"}, positional: []string{"Number"},
		switches: []string{"RemoveData", "RemoveOEM", "PassThru", "AsJob"}, like: "wipefs", acts: clearDisk,
	},
	{
		names: []string{"Remove-Partition"}, positional: []string{"DiskNumber", "PartitionNumber"},
		switches: []string{"PassThru", "AsJob"}, like: "wipefs", acts: removePartition,
	},
	{
		names: []string{"Clear-RecycleBin"}, positional: []string{"DriveLetter"}, switches: []string{"Force"},
		like: "rm", acts: clearRecycleBin,
	},
	{
		names: []string{"Remove-ItemProperty", "rp"}, positional: []string{"Path", "Name"}, switches: []string{"Force"},
		valued: []string{"LiteralPath"}, like: "rm", acts: removeItemProperty,
	},
	{
		names: []string{"Unregister-ScheduledTask"}, positional: []string{"TaskName"},
		switches: []string{"PassThru", "AsJob"}, like: "crontab", acts: unregisterTask,
	},
	{
		names: []string{"Invoke-Sqlcmd"}, positional: []string{"Query"}, switches: []string{"TrustServerCertificate"},
		valued: []string{"ServerInstance", "Database", "InputFile"}, like: "psql", acts: invokeSqlcmd,
	},
	{
		names: []string{"Remove-AzResourceGroup"}, positional: []string{"Name"}, switches: []string{"Force", "AsJob"},
		like: "az delete", acts: removeResourceGroup,
	},
	{
		names: []string{"Remove-S3Bucket"}, positional: []string{"BucketName"},
		switches: []string{"Force", "DeleteBucketContent"}, like: "aws rb", acts: removeBucket,
	},
}

var (
	webSwitches = []string{
		"UseBasicParsing", "UseDefaultCredentials", "AllowUnencryptedAuthentication", "AllowInsecureRedirect",
		"SkipCertificateCheck", "SkipHeaderValidation", "SkipHttpErrorCheck", "DisableKeepAlive", "NoProxy",
		"ProxyUseDefaultCredentials", "PreserveAuthorizationOnRedirect", "PreserveHttpMethodOnRedirect", "PassThru",
		"Resume", "FollowRelLink",
	}
	webParameters = []string{"Method", "Body", "Headers", "InFile", "OutFile", "ContentType"}
)

// startProcess joins the arguments with spaces and no quotes, as PowerShell does.
func startProcess(v *invocation) value {
	process := v.branch()
	process.frame.launcher = v.c
	for _, folder := range v.operands(v.get("WorkingDirectory"), false) {
		process.scope.dir = v.resolve(v.scope.dir, folder, v.frame.place)
	}
	args := splitCommandLine(v.get("ArgumentList").text())
	for i := range args {
		args[i].text = v.programArgument(args[i].text)
	}
	output := v.printed(v.mapped(v.get("FilePath"), func(program item) value {
		return linesOf(process.start(process.command(programName(program.text), args, "")))
	}))
	v.write(Overwrite, v.operands(v.get("RedirectStandardError"), false), v.unknown("…"))
	if v.has("RedirectStandardOutput") {
		v.write(Overwrite, v.operands(v.get("RedirectStandardOutput"), false), output)
	} else if v.on("NoNewWindow") {
		v.aside(output, v.frame)
	}
	return textValue(v.unknown("$(Start-Process)"))
}

func webRequest(v *invocation) value {
	var options []field
	if v.has("Method") {
		options = flags("-X", strings.ToUpper(v.get("Method").text()))
	}
	for _, headers := range v.get("Headers").items {
		for _, header := range headers.entries {
			options = append(options, flags("-H", header.key+": "+header.value.text())...)
		}
	}
	for _, file := range v.operands(v.get("InFile"), false) {
		options = append(options, field{text: "-T"}, file)
	}
	for _, file := range v.operands(v.get("OutFile"), false) {
		if v.isFolderToday(file) {
			options = append(options, flags("-O", "--output-dir", file.text)...)
		} else {
			options = append(options, field{text: "-o"}, file)
		}
	}
	if v.in.given {
		options = append(options, flags("-d", v.in.text())...)
	}
	return v.as("curl", options, v.option("-d", "Body"), v.words("Uri"))
}

func download(v *invocation) value {
	for _, file := range v.destinations("Destination") {
		v.as("curl", flags("-o"), []field{file}, v.words("Source"))
	}
	return value{}
}

// getDate gives a fresh name where the format has seconds.
func getDate(v *invocation) value {
	if strings.Contains(v.get("Format").text(), "ss") {
		return freshName(v)
	}
	return textValue(v.outputOf(v.command("date", nil, "")))
}

func freshName(v *invocation) value { return textValue(v.freshName("$(" + v.c.Name() + ")")) }

func getRandom(v *invocation) value {
	if objects := v.objects(); len(objects.items) > 0 {
		return v.someOf(objects)
	}
	return freshName(v)
}

func formatVolume(v *invocation) value {
	drive := v.get("DriveLetter").text()
	if drive == "" {
		drive = v.unknown("…")
	}
	return v.as("format", flags(drive+":"))
}

func clearDisk(v *invocation) value { return linesOf(v.standIn(v.c, "clean\n", "diskpart")) }

func removePartition(v *invocation) value {
	return linesOf(v.standIn(v.c, "delete partition\n", "diskpart"))
}

func clearRecycleBin(v *invocation) value { return v.as("rm", flags("-r", "C:/$Recycle.Bin")) }

// registryKey returns a path such as HKCU:\Software as reg has it.
func registryKey(text string) (string, bool) {
	_, key, _ := strings.Cut(strings.ReplaceAll(text, "/", `\`), ":")
	switch drive := driveOf(text); {
	case drive == "registry":
		return strings.TrimPrefix(key, ":"), true
	case strings.HasPrefix(drive, "hk"):
		return strings.ToUpper(drive) + `\` + strings.TrimLeft(key, `\`), true
	}
	return "", false
}

func removeItemProperty(v *invocation) value {
	for _, each := range v.named().items {
		if key, ok := registryKey(each.text); ok {
			v.as("reg", flags("delete", key), v.option("/v", "Name"))
		}
	}
	return value{}
}

// unregisterTask takes all the tasks where Get-ScheduledTask is piped in as it is.
func unregisterTask(v *invocation) value {
	name := v.get("TaskName").text()
	if source := v.sourceOf(v.in.text()); source != nil && source.Name() != "head" && len(source.Args) == 0 {
		name = "*"
	}
	return v.as("schtasks", flags("/delete", "/tn", name))
}

func invokeSqlcmd(v *invocation) value {
	var script []field
	for _, file := range v.operands(v.get("InputFile"), false) {
		script = append(script, field{text: "-i"}, file)
	}
	return v.as("sqlcmd", v.option("-S", "ServerInstance"), v.option("-d", "Database"),
		v.option("-Q", "Query"), script)
}

func removeResourceGroup(v *invocation) value {
	return v.as("az", flags("group", "delete"), v.option("--name", "Name"))
}

func removeBucket(v *invocation) value {
	bucket := "s3://" + v.get("BucketName").text()
	return v.as("aws", flags("s3", "rb", bucket), flagIf(v.on("DeleteBucketContent"), "--force"))
}
