package source

import (
	"slices"
	"strings"
)

// fileCall walks the functions that read and change files.
func (p *program) fileCall(c call) *value {
	switch strings.TrimSuffix(c.name, "Sync") {
	case "open", "io.open", "fs.open":
		return p.openFile(c.arg(0), either(c.option("mode"), c.arg(1)).first(), c.at)
	case "fs.readFile", "fs.read", "os.ReadFile", "ioutil.ReadFile":
		return p.contentOf(p.openFile(c.arg(0), text("r"), c.at), c.at)
	case "os.OpenFile", "os.Create", "fs.createWriteStream":
		return p.openFile(c.arg(0), text("w"), c.at)
	case "fs.writeFile", "fs.appendFile", "os.WriteFile", "ioutil.WriteFile", "Bun.write", "Deno.writeTextFile":
		to := p.sinkOf(c.arg(0))
		if to.file {
			to = p.write(c.arg(0), c.at)
		}
		p.printAll(to, []*value{c.arg(1)}, c.at)
	case "fs.mkdir", "fs.rm", "fs.unlink", "os.mkdir", "os.makedirs", "os.remove", "os.unlink", "shutil.rmtree",
		"os.Mkdir", "os.MkdirAll", "os.Remove", "os.RemoveAll":
		p.write(c.arg(0), c.at)
	case "logging.basicConfig", "logging.FileHandler":
		if file := either(c.option("filename"), c.arg(0)).each()[0]; file.kind != nullKind {
			p.write(file, c.at)
		}
	case "fs.copyFile", "fs.cp", "fs.rename", "os.rename", "os.replace", "os.Rename", "shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.move":
		p.write(c.arg(1), c.at)
	default:
		return nil
	}
	p.callBack(c.args)
	return unknown()
}

func (p *program) openFile(file, mode *value, at Span) *value {
	switch {
	case file.text == "0" || file.text == "/dev/stdin" || file.kind == libraryKind && isStdin(file.text):
		return library("sys.stdin")
	case file.text == "/dev/stderr":
		return library("sys.stderr")
	case mode.exact() && strings.ContainsAny(mode.text, "wax+"):
		p.write(file, at)
	}
	p.read(file, at)
	opened := unknown(file)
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
		return p.openFile(self, either(c.option("mode"), c.arg(0)).first(), c.at)
	case "read_text", "read_bytes":
		p.read(self, c.at)
		return unknown(self)
	case "exists", "is_file", "is_dir":
		return unknown(self)
	case "write_text", "write_bytes", "mkdir", "touch", "unlink":
		p.write(self, c.at)
		fallthrough
	case "write", "Write", "WriteString", "Encode":
		p.use(c.args...)
		return unknown()
	case "Do", "Get", "Head", "Post", "PostForm":
		if self.text == "Client" {
			c.name = "this http.Client"
			return p.fetch(c.mark(), self.get(p.key("Timeout")) != nil || p.isLimited(), c.args...)
		}
	}
	if p.code.UsesSDK && self.field != "" {
		return p.sdkMethod(self, c)
	}
	return nil
}

// processCall walks the functions that start programs or evaluate text.
func (p *program) processCall(c call) *value {
	shell := c.option("shell")
	throughShell := shell != nil && shell.text != "false"
	command := c.args
	switch c.name {
	case "eval", "exec", "Function", "vm.runInThisContext", "vm.runInNewContext":
		p.evaluate(c.arg(0), c.mark())
		return unknown(c.args...)
	case "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput", "asyncio.create_subprocess_shell",
		"child_process.exec", "child_process.execSync":
		throughShell, command = true, []*value{c.arg(0)}
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen":
		if command = []*value{c.arg(0)}; c.arg(0).kind == listKind {
			command = c.arg(0).items
		}
		if throughShell {
			command = command[:min(1, len(command))]
		}
	case "child_process.spawn", "child_process.spawnSync", "child_process.execFile", "child_process.execFileSync":
		command = append([]*value{c.arg(0)}, c.arg(1).items...)
	case "exec.Command":
	case "exec.CommandContext":
		command = command[min(1, len(command)):]
	default:
		return nil
	}
	if throughShell {
		line := joinWith(" ", command)
		p.evaluate(line, Mark{c.at, "a shell, through " + c.name})
		command = []*value{text("sh"), text("-c"), text(line.first().asText())}
	}
	output := p.spawn(command, c)
	p.callBack(c.args, unknown(), output)
	return output
}

// spawn walks another program for what it does to the world. Its output and status go to this one.
func (p *program) spawn(command []*value, c call) *value {
	words := make([]word, len(command))
	for i, v := range command {
		words[i] = word{v, c.at}
	}
	streams, blocks, code := p.streams, len(p.blocks), *p.code
	sh := p.newShell(&unit{at: c.at, vague: true}, nil, nil)
	sh.limited = p.limited || c.option("timeout") != nil || c.name == "exec.CommandContext"
	p.streams.in, p.streams.err = either(c.option("input")), &sink{}
	output, _ := p.capture(func() *value { return p.process(func() *value { return sh.start(words) }) })
	p.streams, p.blocks = streams, p.blocks[:blocks]
	// Its folder, quoting and dialect are set by options that are not followed.
	p.code.Paths, p.code.Unquoted, p.code.Bashisms, p.code.SyntaxErrors = code.Paths, code.Unquoted, code.Bashisms, code.SyntaxErrors
	p.code.Partial = p.code.Partial || len(p.code.Files) > len(code.Files)
	if p.counts.work++; c.option("capture_output") == nil {
		p.mayPrint(p.streams.err, unknown(), c.at)
	}
	return unknown(command...).with(output.origin & downloaded)
}

func (p *program) networkCall(c call) *value {
	owner, method := splitName(strings.ReplaceAll(c.name, ".Session()", ""))
	verb := slices.Contains([]string{"get", "post", "put", "patch", "delete", "head", "request", "postform", "do"}, strings.ToLower(method))
	limited := c.option("timeout") != nil && c.option("timeout").kind != nullKind || c.option("signal") != nil
	switch {
	case c.name == "socket.setdefaulttimeout", c.name == "signal.alarm":
		p.limited = true
		return unknown()
	case c.name == "urllib.request.urlopen", c.name == "http.client.HTTPConnection", c.name == "http.client.HTTPSConnection":
		limited = limited || len(c.args) > 2
	case c.name == "socket.create_connection":
		limited = limited || len(c.args) > 1
	case owner == "httpx" && verb:
		limited = true // by default
	case c.name == "fetch", c.name == "net.Dial", c.name == "axios", c.name == "urllib.request.urlretrieve":
	case verb && slices.Contains([]string{"requests", "axios", "http", "https", "http.DefaultClient"}, owner):
	default:
		return nil
	}
	// Options that are put together elsewhere may hold the limit.
	limited = limited || slices.ContainsFunc(c.args, func(v *value) bool { return v.open }) || p.isLimited()
	response := p.fetch(c.mark(), limited, c.all()...)
	p.callBack(c.args, response)
	return response
}

// isLimited reports whether the file sets a limit in some way that need not show in the call.
func (p *program) isLimited() bool {
	return p.limited || slices.ContainsFunc([]string{"setTimeout", "WithTimeout", "WithDeadline", "time.After"}, p.scope.unit.mentions)
}

// sdkCall walks rba's own SDK: its verdicts, as the exit status that the runner gives them, and its journals.
func (p *program) sdkCall(c call) *value {
	switch c.name {
	case "sdk.Refuse", "sdk.Ask":
		p.mayPrint(p.streams.err, unknown(), c.at)
		return p.status(number(2), c.at)
	case "journal.Update", "journal.Amend", "journal.Open().Append", "journal.Open().AppendText":
		p.write(text(projectDir+"/"+hole), c.at)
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
		return p.match(p.field(event, "tool_name", c.at), text("Bash"), whole, c.at)
	case "RawToolInput", "Decode":
		p.use(event)
	}
	return unknown()
}
