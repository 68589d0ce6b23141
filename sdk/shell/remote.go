package shell

import "slices"

const sshValued = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"

// remote follows a program that runs a command on another host or in a container.
func (l *launch) remote(name string, words []Word) bool {
	switch name {
	case "ssh":
		// ssh reads flags on both sides of the destination.
		command := SplitLeading(SplitLeading(words, sshValued).after(1), sshValued).Operands
		l.logIn()
		l.codeOrStdin(command)
	case "docker", "podman", "nerdctl":
		l.docker(words)
	case "docker-compose", "podman-compose":
		l.compose(words)
	case "kubectl", "oc":
		l.kubectl(words)
	case "gcloud", "fly", "flyctl", "vagrant":
		args := Split(words, "-c -C --command")
		if slices.ContainsFunc(args.Operands, func(w Word) bool { return w.Text == "ssh" }) {
			command := args.Values("-c", "-C", "--command")
			if command == nil {
				command = SplitLeading(afterDashes(words), sshValued).Operands
			}
			l.logIn()
			l.codeOrStdin(command)
		}
	case "heroku":
		if args := Split(words, "-a --app -r --remote -s --size"); args.Operand(0) == "run" {
			l.moveTo(NewContainer)
			l.codeOrStdin(args.after(1))
		}
	default:
		return false
	}
	return true
}

// moveTo leaves this machine's variables and working directory behind.
func (l *launch) moveTo(place Place) {
	l.frame.place, l.env = place, nil
	l.dir = l.word(field{text: l.unknown("$PWD")})
	l.scope = l.firstScope(Start{Home: "~", Place: place})
}

func (l *launch) logIn() {
	l.moveTo(Remote)
	l.dir = Word{Text: "~"}
}

func (l *launch) docker(words []Word) {
	args := SplitLeading(words, "-H --host -c --context --config -l --log-level")
	if args.Operand(0) == "container" {
		args.Operands = args.after(1)
	}
	if args.Operand(0) == "compose" {
		l.compose(args.after(1))
	} else {
		l.container(args.Operand(0), args.after(1))
	}
}

func (l *launch) compose(words []Word) {
	args := SplitLeading(words, "-f --file -p --project-name --profile --env-file --project-directory --progress --ansi")
	l.container(args.Operand(0), args.after(1))
}

func (l *launch) container(verb string, words []Word) {
	const valued = "-e --env --env-file -u --user -w --workdir --index -v --volume --mount --volumes-from -p --publish " +
		"--name --network --net --entrypoint --platform -l --label -h --hostname -m --memory --cpus --gpus --add-host " +
		"--cap-add --cap-drop --device --restart --pull --tmpfs --shm-size --ulimit --security-opt --link --pid --ipc --dns"
	switch verb {
	case "exec":
		l.moveTo(Remote)
	case "run":
		l.moveTo(NewContainer)
	default:
		return
	}
	args := SplitLeading(words, valued)
	l.chdir(args, "-w", "--workdir")
	for _, assignment := range args.Values("-e", "--env") {
		l.setenv([]Word{assignment})
	}
	l.exec(append(args.Values("--entrypoint"), args.after(1)...))
}

func (l *launch) kubectl(words []Word) {
	args := Split(words, "-n --namespace --context --kubeconfig --cluster --user --as -c --container")
	command := afterDashes(words)
	switch args.Operand(0) {
	case "exec", "rsh":
		if l.moveTo(Remote); command == nil {
			command = args.after(2)
		}
	case "run", "debug":
		l.moveTo(NewContainer)
	default:
		return
	}
	l.exec(command)
}
