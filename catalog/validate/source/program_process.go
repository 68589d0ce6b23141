package source

import (
	"maps"
	"slices"
)

// processCall walks the functions that start programs or evaluate text.
func (p *program) processCall(c call) *value {
	shell := c.option("shell")
	throughShell := shell != nil && shell.isExact() && shell.text != "false"
	command := c.args
	switch c.name {
	case "eval", "exec", "Function":
		p.evaluate(c.arg(0), c.mark())
		return externalResult(c.args...)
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
		command = []*value{text("sh"), text("-c"), text(line.firstKnown().asText())}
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
	before := *p.code
	output, status := p.walkChild(command, c)
	ranOwnScript := len(p.code.Files) > len(before.Files)
	if ranOwnScript || len(command) == 0 {
		p.record(ran)
	}
	p.code.Partial = p.code.Partial || ranOwnScript
	// Its folder, quoting and dialect are set by options that are not followed.
	dependsOnFolder := func(file Path) bool { return !IsPersonal(file.Text) }
	p.code.Paths = append(before.Paths, slices.DeleteFunc(p.code.Paths[len(before.Paths):], dependsOnFolder)...)
	p.code.Unquoted, p.code.Bashisms, p.code.SyntaxErrors = before.Unquoted, before.Bashisms, before.SyntaxErrors

	p.counts.work++
	if c.option("capture_output") == nil {
		p.mayPrint(p.streams.err, unknown(), c.at)
	}
	const passedOn = downloaded | ofChecker | ofProject | checkerOutput
	result := externalResult(command...).with((output.origin | status.origin) & passedOn)
	result.probe = status.probe
	returnsStatus := c.name == "subprocess.run" || c.name == "child_process.spawnSync"
	if !status.has(ofChecker) || !returnsStatus {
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

// walkChild walks a command with the folder, environment and stdin that a call gives it.
func (p *program) walkChild(command []*value, c call) (output, status *value) {
	words := make([]word, len(command))
	for i, v := range command {
		words[i] = word{v, c.at}
	}
	sh := p.newShell(&unit{at: c.at, lacksOffsets: true}, nil, nil)
	sh.limited = p.limited || c.option("timeout") != nil || c.name == "exec.CommandContext"
	if dir := c.option("cwd"); dir != nil {
		sh.dir = dir.firstKnown().asText()
	}

	streams, exported := p.streams, p.exported
	defer func() { p.streams, p.exported = streams, exported }()
	p.streams.in, p.streams.err = either(c.option("input")), &sink{}
	p.exported = maps.Clone(exported)
	for _, variable := range either(c.option("env")).members {
		p.export(variable.key, variable.value)
	}

	// What it does counts as this program's work, but its refusals are not this program's.
	here, child := p.flow.branch, &branch{}
	blocks, refusals, lastRefusal := len(p.blocks), p.counts.refusals, p.lastRefusal
	p.flow.branch = child
	output, status = p.capture(func() *value { return p.process(func() *value { return sh.start(words) }) })
	p.flow.branch = here
	p.blocks, p.counts.refusals, p.lastRefusal = p.blocks[:blocks], refusals, lastRefusal
	p.record(child.actions & (wrote | ran | checked))
	return output, status
}
