package shell

// remoteShells run a command on another host.
var remoteShells = Programs{
	{
		// ssh reads flags on both sides of the destination.
		Names: []string{"ssh"}, Style: Leading, OwnOperands: 1, Like: &sshFlags,
		launcher: &launcher{operands: asCode, skip: 1, interactive: true, place: Remote, logsIn: true},
	},
	{
		Names: []string{"gcloud"},
		Valued: []string{"--access-token-file", "--account", "--billing-project", "--command", "--configuration",
			"--filter", "--flags-file", "--flatten", "--format", "--impersonate-service-account", "--location", "--project",
			"--region", "--sql", "--trace-token", "--verbosity", "--zone"},
		launcher: &launcher{read: sshSubcommandLaunches},
	},
	{
		Names:    []string{"fly", "flyctl"},
		Valued:   []string{"-a", "--app", "-C", "--command", "-c", "--config", "-o", "--org", "-t", "--access-token"},
		launcher: &launcher{read: sshSubcommandLaunches},
	},
	{Names: []string{"vagrant"}, Valued: []string{"-c", "--command"}, launcher: &launcher{read: sshSubcommandLaunches}},
	{
		Names: []string{"adb"}, Style: Leading, Valued: []string{"-H", "-L", "-P", "-s", "-t"},
		Subcommands: Programs{
			{Names: []string{"shell", "exec-out"}, Style: Leading, Valued: []string{"-e"},
				launcher: &launcher{operands: asCode, interactive: true, place: Remote}},
			{Names: []string{"uninstall"}, Valued: []string{"--user"}},
		},
	},
	{
		Names:  []string{"heroku"},
		Valued: []string{"-a", "--app", "-c", "--command", "--confirm", "-r", "--remote"},
		Subcommands: Programs{{
			Names: []string{"run", "run:detached"}, Valued: []string{"-e", "--env", "-s", "--size", "--type"},
			launcher: &launcher{operands: asCode, interactive: true, place: NewContainer},
		}},
	},
}

var sshFlags = Program{Style: Leading, Valued: []string{"-B", "-b", "-c", "-D", "-E", "-e", "-F", "-I", "-i", "-J",
	"-L", "-l", "-m", "-O", "-o", "-P", "-p", "-Q", "-R", "-S", "-W", "-w"}}

// sshSubcommandLaunches follows gcloud compute ssh and its like, which pass what follows -- to ssh.
func sshSubcommandLaunches(c *Command, args Arguments) []Launch {
	if indexOf(args.Operands, "ssh") == len(args.Operands) {
		return nil
	}
	how := launcher{operands: asCode, code: []string{"-C", "--command"}, interactive: true, place: Remote, logsIn: true}
	if c.Name() == "vagrant" {
		how.code = []string{"-c", "--command"}
	}
	args.Operands = sshFlags.Split(args.afterDashes).Operands
	return how.launches(args)
}
