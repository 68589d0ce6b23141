package source

import (
	"maps"
	"slices"
)

// processCall walks the functions that start programs or evaluate text.
func (p *program) processCall(c call) *value {
	shell := c.option("shell")
	throughShell := shell != nil && shell.exact() && shell.text != "false"
	command := c.args
	switch c.name {
	case "eval", "exec", "Function":
		p.evaluate(c.arg(0), c.mark())
		return outcome(c.args...)
	case "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput",
		"asyncio.create_subprocess_shell", "child_process.exec", "child_process.execSync":
		throughShell, command = true, []*value{c.arg(0)}
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen":
		command = itemsOf(c.arg(0))
		if throughShell {
			command = command[:min(1, len(command))]
		}
	case "child_process.spawn", "child_process.spawnSync", "child_process.execFile", "child_process.execFileSync":
		command = append([]*value{c.arg(0)}, itemsOf(c.arg(1))...)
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

// itemsOf returns the arguments that a value holds. Anything but one known list stands for some that are not known.
func itemsOf(v *value) []*value {
	switch v.kind {
	case listKind:
		return v.items
	case objectKind, nullKind, functionKind: // these are options or a callback, which come after no arguments
		return nil
	}
	return []*value{v}
}

// spawn walks another program for what it does to the world. Its output and status go to this one.
func (p *program) spawn(command []*value, c call) *value {
	words := make([]word, len(command))
	for i, v := range command {
		words[i] = word{v, c.at}
	}
	streams, blocks, code, exported := p.streams, len(p.blocks), *p.code, p.exported
	sh := p.newShell(&unit{at: c.at, vague: true}, nil, nil)
	sh.limited = p.limited || c.option("timeout") != nil || c.name == "exec.CommandContext"
	if dir := c.option("cwd"); dir != nil {
		sh.dir = dir.first().asText()
	}
	p.exported = maps.Clone(exported)
	for _, variable := range either(c.option("env")).members {
		p.export(variable.key, variable.value)
	}
	p.streams.in, p.streams.err = either(c.option("input")), &sink{}
	// What it does is a deed of this program's, but its refusals are not.
	here, own, refusals, lastRefusal := p.flow.branch, &branch{}, p.counts.refusals, p.lastRefusal
	p.flow.branch = own
	output, status := p.capture(func() *value { return p.process(func() *value { return sh.start(words) }) })
	p.flow.branch, p.counts.refusals, p.lastRefusal = here, refusals, lastRefusal
	p.note(own.deeds&(wrote|ran|checked) | when(len(p.code.Files) > len(code.Files) || len(words) == 0, ran))
	p.streams, p.blocks, p.exported = streams, p.blocks[:blocks], exported
	// Its folder, quoting and dialect are set by options that are not followed.
	dependsOnFolder := func(file Path) bool { return !IsPersonal(file.Text) }
	p.code.Paths = append(code.Paths, slices.DeleteFunc(p.code.Paths[len(code.Paths):], dependsOnFolder)...)
	p.code.Unquoted = code.Unquoted
	p.code.Bashisms, p.code.SyntaxErrors = code.Bashisms, code.SyntaxErrors
	p.code.Partial = p.code.Partial || len(p.code.Files) > len(code.Files)
	if p.counts.work++; c.option("capture_output") == nil {
		p.mayPrint(p.streams.err, unknown(), c.at)
	}
	result := outcome(command...).with((output.origin | status.origin) & (downloaded | ofChecker | ofProject | report))
	result.probe = status.probe
	if !status.has(ofChecker) || !slices.Contains([]string{"subprocess.run", "child_process.spawnSync"}, c.name) {
		return result
	}
	finished := &value{kind: objectKind, open: true}
	for _, key := range []string{"stdout", "stderr"} {
		finished.set(member{key: key, value: result})
	}
	for _, key := range []string{"returncode", "status"} {
		finished.set(member{key: key, value: status})
	}
	return finished
}
