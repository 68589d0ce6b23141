package commandguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func objectToKubectl(c *shell.Command) *objection {
	const lasting = "ns namespace namespaces project pv pvc persistentvolume persistentvolumes persistentvolumeclaim persistentvolumeclaims"
	const instead = "Delete single workloads by name, or add --dry-run=client to show what would go."
	args := shell.Split(c.Args, "-n --namespace --context --kubeconfig --cluster --user --as -s --server --token "+
		"-l --selector --field-selector -f --filename -k -o --output --grace-period --timeout --request-timeout")
	if args.Operand(0) == "kubectl" { // k3s kubectl
		args.Operands = args.Operands[1:]
	}
	if args.Operand(0) != "delete" {
		return nil
	}
	if all, ok := args.Value("--all"); ok && all.Text != "false" {
		return refuse("deletes every resource of its kind", instead)
	}
	for i, operand := range args.Operands[1:] {
		kinds, _, named := strings.Cut(strings.ToLower(operand.Text), "/")
		if (i == 0 || named) && slices.ContainsFunc(strings.Split(kinds, ","), func(kind string) bool { return listed(kind, lasting) }) {
			return refuse("deletes a namespace or a volume, with its data", instead)
		}
		for source := range operand.Sources() { // kubectl get pvc -o name | xargs kubectl delete
			if i == 0 && anyListed(source.Args, lasting) {
				return refuse("deletes a namespace or a volume, with its data", instead)
			}
		}
	}
	return nil
}

func objectToDocker(c *shell.Command) *objection {
	const instead = "Remove only containers and images, or see what would go with docker volume ls."
	args := shell.Split(c.Args, "-H --host --context --filter")
	command := args.Operand(0) + " " + args.Operand(1)
	switch {
	case command == "volume prune" && args.Has("--filter"):
		return doubt("deletes volumes with their data", instead)
	case command == "volume prune", command == "system prune" && args.Has("--volumes"), command == "system reset":
		return refuse("deletes the unused volumes of every project on this machine", instead)
	case command == "volume rm", command == "volume remove":
		for _, volume := range args.Operands[2:] {
			if list := volume.Gaps; len(list) > 0 && list[0].From != nil && listsAllVolumes(list[0].From) {
				return refuse("deletes the volumes of every project on this machine", instead)
			}
		}
		return doubt("deletes a volume with its data", instead)
	case (args.Operand(0) == "compose" || strings.HasSuffix(c.Name(), "-compose")) && !anyListed(args.Operands, "run exec"):
		if anyListed(args.Operands, "down") && args.Has("-v", "--volumes") {
			return doubt("deletes the project's volumes, with any database in them", "Without -v, the volumes stay.")
		}
	}
	return nil
}

func listsAllVolumes(c *shell.Command) bool {
	filters := shell.Split(c.Args, "-f --filter").Values("-f", "--filter")
	return hasPhrase(c.Args, "volume ls, volume list") && (len(filters) == 0 || anyListed(filters, "dangling=true"))
}
