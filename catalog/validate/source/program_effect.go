package source

import (
	"strings"
)

// fileCall walks the functions that read and change files.
func (p *program) fileCall(c call) *value {
	switch strings.TrimSuffix(c.name, "Sync") {
	case "open", "io.open", "fs.open":
		return p.openFile(c.arg(0), either(c.option("mode"), c.arg(1)).firstKnown(), c.at)
	case "fs.readFile", "fs.read", "os.ReadFile", "ioutil.ReadFile":
		return p.contentOf(p.openFile(c.arg(0), text("r"), c.at), c.at)
	case "os.OpenFile", "fs.createWriteStream":
		return p.openFile(c.arg(0), text("a"), c.at)
	case "os.Create":
		return p.openFile(c.arg(0), text("w"), c.at)
	case "fs.writeFile", "fs.appendFile", "os.WriteFile", "ioutil.WriteFile", "Bun.write", "Deno.writeTextFile":
		to := p.sinkOf(c.arg(0))
		if to.file {
			appends := strings.Contains(c.name, "append") || c.option("flag") != nil
			to = p.write(c.arg(0), change(!appends), c.at)
		}
		p.print(to, c.arg(1), c.at)
	case "fs.mkdir", "os.mkdir", "os.makedirs", "os.Mkdir", "os.MkdirAll":
		p.write(c.arg(0), adds, c.at)
	case "fs.rm", "fs.unlink", "os.remove", "os.unlink", "shutil.rmtree", "os.Remove", "os.RemoveAll":
		p.write(c.arg(0), replaces, c.at)
	case "fs.exists", "fs.stat", "os.path.exists", "os.path.isfile", "os.path.isdir", "os.path.getsize", "os.Stat":
		return p.exists(c.arg(0))
	case "logging.basicConfig", "logging.FileHandler":
		if file := either(c.option("filename"), c.arg(0)).each()[0]; file.kind != nullKind {
			p.write(file, adds, c.at)
		}
	case "fs.copyFile", "fs.cp", "fs.rename", "os.rename", "os.replace", "os.Rename",
		"shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.move":
		p.write(c.arg(1), replaces, c.at)
	default:
		return nil
	}
	p.callBack(c.args)
	return unknown()
}

func (p *program) openFile(file, mode *value, at Span) *value {
	switch {
	case file.text == "0", file.text == "/dev/stdin", file.kind == libraryKind && isStdin(file.text):
		return library("sys.stdin")
	case file.text == "/dev/stderr":
		return library("sys.stderr")
	case mode.isExact() && strings.ContainsAny(mode.text, "wax+"):
		p.use(file)
		return &value{kind: fileKind, text: p.write(file, change(strings.Contains(mode.text, "w")), at).path}
	}
	opened := p.read(file, at)
	opened.kind = fileKind
	return opened
}

// effectMethod walks the methods of paths, files and Go's HTTP client. For others it returns nil.
func (p *program) effectMethod(self *value, c call) *value {
	switch c.name {
	case "expanduser":
		return self.mapText(expandHome)
	case "joinpath":
		return joinPath(append([]*value{self}, c.args...)...)
	case "open":
		return p.openFile(self, either(c.option("mode"), c.arg(0)).firstKnown(), c.at)
	case "read_text", "read_bytes":
		return p.read(self, c.at)
	case "exists", "is_file", "is_dir":
		return p.exists(self)
	case "mkdir", "touch":
		p.write(self, adds, c.at)
		return unknown()
	case "write_text", "write_bytes", "unlink":
		p.keep(p.write(self, replaces, c.at), c.arg(0))
		return unknown()
	case "write", "Write", "WriteString", "Encode":
		p.record(wrote)
		p.keep(&sink{file: true, path: self.text}, c.arg(0))
		return unknown()
	case "abort", "destroy", "setTimeout":
		p.abortsInTime = p.abortsInTime || p.timerDepth > 0 || c.name == "setTimeout"
		return unknown()
	case "Do", "Get", "Head", "Post", "PostForm":
		if self.text == "Client" {
			c.name = "this http.Client"
			limited := self.get(p.key("Timeout")) != nil || p.limited || origins(c.args)&hasDeadline != 0
			return p.fetch(wait{Mark: c.mark()}, limited, c.args...)
		}
	}
	if p.code.UsesSDK && self.field != "" {
		return p.sdkMethod(self, c)
	}
	return nil
}

// sdkCall walks rba's own SDK: its verdicts, as the exit status that the runner gives them, and its journals.
func (p *program) sdkCall(c call) *value {
	switch c.name {
	case "sdk.Refuse", "sdk.Ask":
		p.mayPrint(p.streams.err, unknown(), c.at)
		return p.status(number(2), c.at)
	case "sdk.Tell", "sdk.Warn", "sdk.Fail":
		p.record(answered)
	case "journal.Update", "journal.Amend", "journal.Open().Append", "journal.Open().AppendText":
		p.write(text(projectDir+"/"+hole), adds, c.at)
	}
	return nil
}

func (p *program) sdkMethod(event *value, c call) *value {
	switch c.name {
	case "Root":
		return text(projectDir)
	case "Home":
		return text(homeDir)
	case "Getenv":
		return p.getenv(c.arg(0).asText(), c.at)
	case "File":
		return p.field(event, "file_path", c.at)
	case "RunsShell":
		return p.match(p.field(event, "tool_name", c.at), either(text("Bash"), text("PowerShell")), whole, c.at)
	case "RawToolInput", "Decode":
		p.use(event)
	}
	return unknown()
}
