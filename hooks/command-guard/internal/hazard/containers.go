package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// containerTools keep data in volumes, or in a virtual machine's disk.
var containerTools = []tool{
	{
		names: list{"docker", "podman", "nerdctl"},
		hazards: []hazard{
			{at: subcommand{{"volume"}, {"prune"}}, with: list{"--filter"}, harm: &deletesVolume},
			{at: subcommand{{"volume"}, {"prune"}}, harm: &deletesAllVolumes},
			{at: subcommand{{"system"}, {"prune"}}, with: list{"--volumes"}, harm: &deletesAllVolumes},
			{at: subcommand{{"system", "machine"}, {"reset"}}, harm: &deletesAllVolumes},
			{at: subcommand{{"machine"}, {"rm"}}, harm: &deletesMachine},
			{at: subcommand{{"volume"}, {"rm"}}, when: takesEverything, harm: &deletesAllVolumes},
			{at: subcommand{{"volume"}, {"rm"}}, when: namesRealVolume, harm: &deletesVolume},
			{at: subcommand{{"rm"}}, when: takesEverything, harm: &deletesAllContainers},
			{at: subcommand{{"container"}, {"rm"}}, when: takesEverything, harm: &deletesAllContainers},
			{at: subcommand{{"compose"}, {"down"}}, with: list{"-v", "--volumes"}, when: isRealProject, harm: &downsVolumes},
		},
	},
	{
		names: list{"docker-compose", "podman-compose", "sail"},
		hazards: []hazard{{at: subcommand{{"down"}}, with: list{"-v", "--volumes"}, when: isRealProject,
			harm: &downsVolumes}},
	},
	{
		names: list{"kubectl", "oc", "k", "kubecolor"},
		hazards: []hazard{
			{at: subcommand{{"delete"}}, with: list{"--all"}, harm: &deletesEveryResource},
			{at: subcommand{{"delete"}}, judge: deletesByKind},
		},
	},
	{
		names: list{"helm", "helmfile"},
		flags: &shell.Program{Valued: list{"--burst-limit", "-e", "--environment", "-f", "--file", "--kube-apiserver",
			"--kube-as-group", "--kube-as-user", "--kube-ca-file", "--qps", "--registry-config",
			"--repository-config", "--kube-context", "--kube-token", "--kubeconfig", "-l", "--selector", "-n", "--namespace"}},
		hazards: []hazard{{at: subcommand{{"uninstall", "un", "delete", "del", "destroy"}}, harm: &removesRelease}},
	},
	{
		names: list{"argocd"}, flags: &shell.Program{Valued: list{"--server"}},
		hazards: []hazard{{at: subcommand{{"app"}, {"delete"}}, when: cascades, harm: &removesRelease}},
	},
	{
		names: list{"colima", "limactl", "orb", "orbctl", "multipass"}, flags: &shell.Program{Valued: list{"--profile"}},
		hazards: []hazard{{at: subcommand{{"delete", "factory-reset", "reset", "purge"}}, harm: &deletesMachine}},
	},
	{names: list{"vagrant"}, hazards: []hazard{{at: subcommand{{"destroy"}}, harm: &deletesMachine}}},
	{
		names: list{"virsh"}, flags: &shell.Program{Valued: list{"-c", "--connect"}},
		hazards: []hazard{
			{at: subcommand{{"undefine"}}, with: list{"--remove-all-storage", "--storage"}, harm: &deletesMachine},
			{at: subcommand{{"vol-delete", "vol-wipe"}}, harm: &deletesVolume},
		},
	},
	{
		names:   list{"VBoxManage", "vboxmanage"},
		hazards: []hazard{{at: subcommand{{"unregistervm"}}, with: list{"--delete", "--delete-all"}, harm: &deletesMachine}},
	},
	{names: list{"qm", "pct"}, hazards: []hazard{{at: subcommand{{"destroy"}}, harm: &deletesMachine}}},
	{names: list{"lxc", "incus"}, hazards: []hazard{{at: subcommand{{"delete", "rm"}}, harm: &deletesMachine}}},
}

const (
	keepVolumes  = "Remove only containers and images, or see what would go with docker volume ls."
	deleteByName = "Delete single workloads by name, or add --dry-run=client to show what would go."
)

var (
	deletesVolume     = Harm{Does: "deletes volumes with their data", Instead: keepVolumes, OftenMeant: true}
	deletesAllVolumes = Harm{Does: "deletes the unused volumes of every project on this machine", Instead: keepVolumes}
	downsVolumes      = Harm{
		Does:       "deletes the project's volumes, with any database in them",
		Instead:    "Without -v, the volumes stay.",
		OftenMeant: true,
	}
	deletesAllContainers = Harm{
		Does:       "deletes the containers of every project on this machine, with what is stored in them",
		Instead:    "Remove this project's containers by name.",
		OftenMeant: true,
	}
	deletesMachine = Harm{
		Does:       "deletes a virtual machine with its disk",
		Instead:    "Stop or restart it instead.",
		OftenMeant: true,
	}
	removesRelease = Harm{
		Does:       "removes a release, perhaps with its volumes",
		Instead:    "Show the user which volumes it has.",
		OftenMeant: true,
	}
	deletesEveryResource = Harm{Does: "deletes every resource of its kind", Instead: deleteByName}
	deletesLasting       = Harm{Does: "deletes a namespace or a volume, with its data", Instead: deleteByName}
	deletesDefinition    = Harm{Does: "deletes every object of a custom kind", Instead: deleteByName, OftenMeant: true}
)

// takesEverything holds for Podman's --all, and for the output of docker ps or volume ls with no filter.
func takesEverything(c *call) bool {
	return c.args.Has("-a", "--all") || slices.ContainsFunc(c.rest, func(w shell.Word) bool {
		if len(w.Gaps) == 0 || w.Gaps[0].From == nil || w.Gaps[0].From.Name() != c.Name() {
			return false
		}
		listing := w.Gaps[0].From.Arguments()
		filters := slices.DeleteFunc(listing.Values("-f", "--filter"), isOneOf("dangling=true"))
		lists := listing.Is("ls") || listing.Is("container", "ls") || listing.Is("volume", "ls")
		return lists && len(filters) == 0
	})
}

func namesRealVolume(c *call) bool {
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool { return !isTestName(w.Text) })
}

// isRealProject is false for a Compose project that is named as a test one. A file's name does not
// tell: without -p, its volumes belong to the usual project.
func isRealProject(c *call) bool {
	name, ok := c.args.Value("-p", "--project-name")
	if !ok {
		name, _ = c.Getenv("COMPOSE_PROJECT_NAME")
	}
	return !isTestName(name.Text)
}

func cascades(c *call) bool { return !c.args.Has("--cascade") || c.args.IsOn("--cascade") }

// deletesByKind reads kubectl's KIND[,KIND] NAME and KIND/NAME, and kubectl get KIND -o name | xargs.
func deletesByKind(c *call) *Harm {
	var kinds list
	for i, operand := range c.rest {
		if named, _, hasName := strings.Cut(operand.Text, "/"); i == 0 || hasName {
			kinds = append(kinds, strings.Split(named, ",")...)
		}
	}
	if len(c.rest) > 0 {
		for source := range c.rest[0].Sources() {
			if args := source.Arguments(); args.Operand(0) == "get" {
				kinds = append(kinds, strings.Split(args.Operand(1), ",")...)
			}
		}
	}
	var harm *Harm
	for _, kind := range kinds {
		kind, _, _ = strings.Cut(strings.ToLower(kind), ".")
		switch kind {
		case "ns", "namespace", "namespaces", "project", "pv", "pvc", "persistentvolume", "persistentvolumes",
			"persistentvolumeclaim", "persistentvolumeclaims":
			return &deletesLasting
		case "crd", "crds", "customresourcedefinition", "customresourcedefinitions":
			harm = &deletesDefinition
		}
	}
	return harm
}
