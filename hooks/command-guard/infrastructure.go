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
	case "gh", "glab", "curl":
		if deletesRepository(c) {
			return refuse("deletes a hosted repository", "Archive it instead, with gh repo archive.")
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
		return anyListed(c.Args, "destroy")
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
		return shell.SplitLeading(c.Args, "--project_id --location --format").Operand(0) == "rm"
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

func deletesRepository(c *shell.Command) bool {
	args := shell.Split(c.Args, "-R --repo")
	return args.Operand(0) == "repo" && args.Operand(1) == "delete" || len(deletedOnGitHub(c)) == 3 // repos/owner/name
}

// deletedOnGitHub returns the segments of the endpoint under repos/ to which gh or curl sends DELETE.
func deletedOnGitHub(c *shell.Command) []string {
	if c.Name() != "gh" && c.Name() != "curl" {
		return nil
	}
	args := shell.Split(c.Args, "-X --method --request -H --header")
	if method, _ := args.Value("-X", "--method", "--request"); !strings.EqualFold(method.Text, "DELETE") {
		return nil
	}
	for _, operand := range args.Operands {
		endpoint, onGitHub := strings.CutPrefix(operand.Text, "https://api.github.com")
		if parts := segments(endpoint); (onGitHub || c.Name() == "gh") && len(parts) > 0 && parts[0] == "repos" {
			return parts
		}
	}
	return nil
}
