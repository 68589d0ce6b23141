package shell

// containerTools run a command in a container.
var containerTools = Programs{
	{
		Names: []string{"docker", "podman", "nerdctl"}, Style: Leading, Like: &containerCommands,
		Valued: []string{"--address", "-c", "--context", "--config", "--connection", "-H", "--host", "--identity", "-l",
			"--log-level", "-n", "--namespace", "--root", "--runroot", "--runtime", "--storage-driver", "--tlscacert",
			"--tlscert", "--tlskey", "--url"},
		Subcommands: Programs{
			{Names: []string{"container"}, Like: &containerCommands},
			{Names: []string{"compose"}, Like: &compose},
			{Names: []string{"machine"}},
			{Names: []string{"system"}, Valued: []string{"--filter"}},
			{Names: []string{"volume"}, Subcommands: Programs{
				{Names: []string{"ls", "list"}, Valued: []string{"-f", "--filter", "--format"}},
				{Names: []string{"prune"}, Valued: []string{"--filter"}},
				{Names: []string{"rm", "remove"}},
			}},
		},
	},
	{Names: []string{"docker-compose", "podman-compose"}, Like: &compose},
	{Names: []string{"kubectl", "oc", "k", "kubecolor"}, Like: &kubectl},
	{
		Names:       []string{"microk8s", "k3s", "k0s", "minikube"},
		Valued:      []string{"-p", "--profile"},
		Subcommands: Programs{{Names: []string{"kubectl"}, Style: Leading, launcher: &launcher{read: carriedProgram}}},
	},
	{Names: []string{"sail"}, Like: &compose, Subcommands: programsInContainer},
	{Names: []string{"lando"}, Subcommands: programsInContainer},
	{Names: []string{"ddev"}, Like: &ddevExec, Subcommands: programsInContainer},
}

// programsInContainer are run by name by the tools that keep a PHP project in containers.
var programsInContainer = Programs{{
	Names: []string{"artisan", "art", "composer", "console", "drush", "mariadb", "mysql", "node", "npm", "npx", "pest",
		"php", "phpunit", "pnpm", "psql", "redis-cli", "wp", "yarn"},
	Style: Leading, launcher: &launcher{read: carriedProgram, place: Remote},
}}

var ddevExec = Program{Subcommands: Programs{{
	Names: []string{"exec", "."}, Style: Leading, Valued: []string{"-d", "--dir", "-s", "--service", "-u", "--user"},
	launcher: &launcher{operands: asCode, place: Remote, dir: []string{"-d", "--dir"}},
}}}

var containerCommands = Program{Subcommands: Programs{
	{Names: []string{"ls", "ps", "list"}, Valued: []string{"-f", "--filter", "--format", "-n", "--last"}},
	{Names: []string{"rm", "remove"}},
	{Names: []string{"exec"}, Style: Leading, Like: &containerFlags, launcher: &containerExec},
	{Names: []string{"run"}, Style: Leading, Like: &containerFlags, launcher: &containerRun},
}}

var compose = Program{
	Valued: []string{"--ansi", "--env-file", "-f", "--file", "-p", "--project-name", "--parallel", "--profile",
		"--progress", "--project-directory"},
	Subcommands: Programs{
		{Names: []string{"down"}, Valued: []string{"--rmi", "-t", "--timeout"}},
		{Names: []string{"exec"}, Style: Leading, Like: &containerFlags, launcher: &containerExec},
		{Names: []string{"rm"}, Switches: []string{"-f"}},
		{Names: []string{"run"}, Style: Leading, Like: &containerFlags, launcher: &containerRun},
	},
}

var (
	containerExec = launcher{operands: asCommand, skip: 1, place: Remote,
		dir: []string{"-w", "--workdir"}, env: []string{"-e", "--env"}}
	containerRun = launcher{operands: asCommand, skip: 1, place: NewContainer, program: []string{"--entrypoint"},
		dir: []string{"-w", "--workdir"}, env: []string{"-e", "--env"}}
)

var containerFlags = Program{Valued: []string{"-a", "--attach", "--add-host", "--annotation", "-c", "--cpu-shares",
	"--cap-add", "--cap-drop", "--cgroup-parent", "--cgroupns", "--cidfile", "--cpu-period", "--cpu-quota", "--cpus",
	"--cpuset-cpus", "--detach-keys", "--device", "--dns", "--dns-search", "--domainname", "-e", "--env", "--entrypoint",
	"--env-file", "--env-from-file", "--expose", "--gpus", "--group-add", "-h", "--hostname", "--health-cmd",
	"--health-interval", "--health-retries", "--health-start-period", "--health-timeout", "--index", "--ip", "--ip6",
	"--ipc", "-l", "--label", "--label-file", "--link", "--log-driver", "--log-opt", "-m", "--memory", "--mac-address",
	"--memory-reservation", "--memory-swap", "--mount", "--name", "--net", "--network", "--network-alias", "-p",
	"--publish", "--pid", "--pids-limit", "--platform", "--pod", "--pull", "--restart", "--runtime", "--security-opt",
	"--shm-size", "--stop-signal", "--stop-timeout", "--storage-opt", "--sysctl", "--tmpfs", "-u", "--user", "--ulimit",
	"--userns", "--uts", "--blkio-weight", "--cpuset-mems", "--device-cgroup-rule", "--dns-option",
	"--health-start-interval", "--isolation", "--link-local-ip", "--memory-swappiness", "--oom-score-adj",
	"-v", "--volume", "--volume-driver", "--volumes-from", "-w", "--workdir"}}

var kubectl = Program{
	Valued: []string{"--as", "--as-group", "--as-uid", "--cache-dir", "--certificate-authority", "--client-certificate",
		"--client-key", "--cluster", "--context", "--field-selector", "--kubeconfig", "--kuberc", "-l", "--selector",
		"--log-flush-frequency", "-n", "--namespace", "-o", "--output", "--password", "--profile", "--profile-output",
		"--request-timeout", "-s", "--server", "--tls-server-name", "--token", "--user", "--username", "-v", "--v",
		"--vmodule"},
	Subcommands: Programs{
		{Names: []string{"delete"},
			Valued: []string{"-f", "--filename", "--grace-period", "-k", "--kustomize", "--raw", "--timeout"}},
		{Names: []string{"exec", "rsh"}, Valued: []string{"-c", "--container", "-f", "--filename", "--pod-running-timeout"},
			launcher: &launcher{read: podLaunches}},
		{Names: []string{"run", "debug"}, Valued: []string{"--env"},
			launcher: &launcher{operands: pastDashes, place: NewContainer, env: []string{"--env"}}},
	},
}

// podLaunches also takes the older form, kubectl exec POD COMMAND.
func podLaunches(_ *Command, args Arguments) []Launch {
	if args.dashes {
		return Launch{Place: Remote}.running(args.afterDashes)
	}
	return Launch{Place: Remote}.running(args.after(1))
}

// carriedProgram follows a subcommand that is a program of that name, as in k3s kubectl.
func carriedProgram(c *Command, args Arguments) []Launch {
	at := indexOf(c.Args, args.program.Names...)
	return []Launch{{Program: c.Args[at], Args: withoutDashes(c.Args[at+1:]), Place: args.program.launcher.place}}
}
