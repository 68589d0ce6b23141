package commandguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func (g *guard) infrastructure(c *shell.Command) *objection {
	switch c.Name() {
	case "docker", "podman", "docker-compose", "podman-compose":
		return objectToDocker(c)
	case "kubectl", "oc", "k", "microk8s", "k3s":
		return objectToKubectl(c)
	case "helm":
		if listed(shell.Split(c.Args, "-n --namespace --kube-context --kubeconfig").Operand(0), "uninstall delete") {
			return doubt("removes a release, perhaps with its volumes", "Add --dry-run to see what would go.")
		}
	case "gh", "glab":
		if deletesRepository(c) {
			return refuse("deletes a hosted repository", "Archive it instead, with "+c.Name()+" repo archive.")
		}
	}
	if destroysStack(c) {
		return refuse("destroys everything that the stack manages", "Show the user a plan or a preview of what would go.")
	}
	if deletesCloudResource(c) {
		return refuse("deletes a cloud resource with its data", "Show the user what would go, with a list or describe command.")
	}
	return nil
}

func destroysStack(c *shell.Command) bool {
	switch c.Name() {
	case "terraform", "tofu", "terragrunt":
		verbs := slices.DeleteFunc(slices.Clone(c.Args), func(w shell.Word) bool {
			return strings.HasPrefix(w.Text, "-") || listed(w.Text, "run run-all")
		})
		verb := shell.Arguments{Operands: verbs}.Operand(0)
		return verb == "destroy" || verb == "destroy-all" || verb == "apply" && anyListed(c.Args, "-destroy --destroy -destroy=true")
	case "pulumi":
		args := shell.Split(c.Args, "-C --cwd -s --stack --color")
		return listed(args.Operand(0), "destroy down") || hasPhrase(args.Operands, "stack rm") && args.Has("-f", "--force")
	case "cdk", "aws-cdk", "cdktf", "cdktf-cli":
		return shell.Split(c.Args, "--profile -a --app -c --context").Operand(0) == "destroy"
	case "serverless", "sls", "sst", "sam":
		return listed(shell.Split(c.Args, "--stage -s").Operand(0), "remove delete")
	}
	return false
}

func deletesCloudResource(c *shell.Command) bool {
	var phrases string
	switch c.Name() {
	case "aws":
		return deletesOnAWS(c)
	case "gsutil", "s3cmd":
		return deletesBucket(c.Args)
	case "gcloud":
		if anyListed(c.Args, "storage") && deletesBucket(c.Args) {
			return true
		}
		phrases = "projects delete, clusters delete, instances delete, databases delete, buckets delete, disks delete, deployments delete"
	case "bq":
		return anyListed(c.Args, "rm")
	case "az":
		phrases = "group delete, vm delete, vmss delete, aks delete, server delete, flexible-server delete, db delete, " +
			"database delete, cosmosdb delete, redis delete, disk delete, storage account delete, storage container delete, stack delete"
	case "eksctl", "kops":
		phrases = "delete cluster"
	case "doctl":
		phrases = "droplet delete, droplet rm, cluster delete, cluster rm, databases delete, db delete, volume delete, projects delete"
	case "hcloud":
		phrases = "server delete, volume delete"
	case "fly", "flyctl":
		return hasPhrase(c.Args[:min(2, len(c.Args))], "destroy, apps delete, volumes delete") && !anyListed(c.Args, "machine machines m")
	case "heroku":
		phrases = "apps:destroy, apps:delete, destroy, addons:destroy"
	case "supabase", "neonctl", "neon":
		phrases = "projects delete, databases delete"
	case "vercel":
		phrases = "project rm, project remove, projects rm"
	case "netlify":
		phrases = "sites:delete"
	case "firebase":
		phrases = "firestore:databases:delete, --all-collections, database:remove /"
	case "wrangler":
		phrases = "d1 delete, bucket delete, namespace delete"
	case "turso", "pscale":
		phrases = "db destroy, database delete"
	case "atlas":
		phrases = "clusters delete, projects delete"
	}
	return phrases != "" && hasPhrase(c.Args, phrases) && !anyListed(c.Args, "help")
}

func deletesOnAWS(c *shell.Command) bool {
	const operations = "delete-bucket terminate-instances delete-volume delete-db-instance delete-db-cluster delete-global-cluster " +
		"delete-stack delete-stack-set delete-stack-instances delete-cluster delete-table delete-database delete-instance " +
		"delete-cache-cluster delete-replication-group delete-file-system delete-relational-database terminate-clusters " +
		"terminate-environment delete-user-pool close-account"
	args := shell.Split(c.Args, "--profile --region --endpoint-url --output --query --color --ca-bundle --cli-read-timeout --cli-connect-timeout")
	service, operation := args.Operand(0), args.Operand(1)
	switch {
	case args.Operand(len(args.Operands)-1) == "help":
		return false
	case service == "s3":
		return deletesBucket(c.Args) && !args.Has("--include")
	}
	return listed(operation, operations) || listed(service+":"+operation,
		"codecommit:delete-repository opensearch:delete-domain es:delete-elasticsearch-domain")
}

// deletesBucket reports whether the arguments remove a bucket, or all that is in one.
func deletesBucket(words []shell.Word) bool {
	if anyListed(words, "rb") {
		return true
	}
	recursive := shell.Split(words, "").Has("-r", "-R", "--recursive")
	return anyListed(words, "rm del") && slices.ContainsFunc(words, func(w shell.Word) bool {
		_, location, isURL := strings.Cut(w.Text, "://")
		_, key, _ := strings.Cut(location, "/")
		return isURL && hasAnyPrefix(w.Text, "s3: gs:") && (key == "**" || recursive && (key == "" || key == "*"))
	})
}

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

func deletesRepository(c *shell.Command) bool {
	args := shell.Split(c.Args, "-X --method -H --header -R --repo")
	method, _ := args.Value("-X", "--method")
	endpoint := segments(args.Operand(1))
	return args.Operand(0) == "repo" && args.Operand(1) == "delete" ||
		args.Operand(0) == "api" && strings.EqualFold(method.Text, "DELETE") && len(endpoint) == 3 && endpoint[0] == "repos"
}
