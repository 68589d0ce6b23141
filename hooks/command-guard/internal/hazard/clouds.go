package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// clouds rent out machines, disks and databases.
var clouds = []tool{
	{
		names: list{"aws"}, flags: &awsFlags,
		hazards: []hazard{
			{at: subcommand{{}, {}, {"help"}}},
			{when: isOnEmulator},
			{at: subcommand{{"s3"}, {"rb"}}, harm: &deletesResource},
			{at: subcommand{{"s3"}, {"rm"}}, unless: list{"--include"}, when: emptiesBucket, harm: &deletesResource},
			{at: subcommand{{}, {"close-account", "delete-bucket", "delete-cache-cluster", "delete-cluster",
				"delete-database", "delete-db-cluster", "delete-db-instance", "delete-elasticsearch-domain",
				"delete-file-system", "delete-global-cluster", "delete-hosted-zone", "delete-instance", "delete-keyspace",
				"delete-relational-database", "delete-replication-group", "delete-serverless-cache", "delete-stack",
				"delete-stack-instances", "delete-stack-set", "delete-table", "delete-user-pool", "delete-vault",
				"delete-volume", "schedule-key-deletion", "terminate-clusters", "terminate-environment",
				"terminate-instances", "terminate-workspaces"}}, harm: &deletesResource},
			{at: subcommand{{"opensearch"}, {"delete-domain"}}, harm: &deletesResource},
			{at: subcommand{{"codecommit"}, {"delete-repository"}}, harm: &deletesRepository},
			{at: subcommand{{"ecr"}, {"delete-repository"}}, with: list{"--force"}, harm: &deletesPart},
			{at: subcommand{{}, {"delete-secret"}}, with: list{"--force-delete-without-recovery"}, harm: &deletesResource},
			{at: subcommand{{"kinesis", "logs"}, {"delete-stream", "delete-log-group"}}, harm: &deletesPart},
			{at: subcommand{{}, {"delete-backup", "delete-backup-vault", "delete-db-cluster-snapshot", "delete-db-snapshot",
				"delete-recovery-point", "delete-snapshot"}}, harm: &deletesBackups},
		},
	},
	{
		names: list{"gcloud"},
		hazards: []hazard{
			{at: subcommand{{"app"}, {"instances"}}}, // App Engine's keep nothing
			{at: subcommand{{"projects", "clusters", "instances", "databases", "buckets", "disks", "deployments", "tables"},
				{"delete"}}, inGroup: true, harm: &deletesResource},
			{at: subcommand{{"firestore"}, {"bulk-delete"}}, inGroup: true, harm: &deletesResource},
			{at: subcommand{{"storage"}, {"rm"}}, inGroup: true, when: emptiesBucket, harm: &deletesResource},
			{at: subcommand{{"snapshots", "backups"}, {"delete"}}, inGroup: true, harm: &deletesBackups},
			{at: subcommand{{"secrets", "repositories", "repos"}, {"delete"}}, inGroup: true, harm: &deletesPart},
		},
	},
	{names: list{"bq"}, flags: &bqFlags, hazards: []hazard{{at: subcommand{{"rm", "truncate"}}, harm: &deletesResource}}},
	{
		names: list{"az"},
		flags: &shell.Program{Valued: list{"-g", "--resource-group", "--ids", "-n", "--name", "-o", "--output", "--pattern",
			"--query", "-s", "--subscription"}},
		hazards: []hazard{
			{at: subcommand{{"group", "vm", "vmss", "aks", "cosmosdb", "redis", "redisenterprise", "disk", "acr", "keyvault"},
				{"delete", "purge"}}, harm: &deletesResource},
			{at: subcommand{{}, {"server", "flexible-server", "db", "database", "mi", "midb", "dw"}, {"delete"}},
				inGroup: true, harm: &deletesResource},
			{at: subcommand{{"storage"}, {"account", "container", "container-rm", "share", "share-rm", "table", "fs"},
				{"delete"}}, harm: &deletesResource},
			{at: subcommand{{"cosmosdb"}, {"collection", "mongocluster", "table"}, {"delete"}}, harm: &deletesResource},
			{at: subcommand{{"cosmosdb"}, {}, {"container", "collection", "keyspace", "table", "graph", "cluster"}, {"delete"}},
				harm: &deletesResource},
			{at: subcommand{{"stack"}, {}, {"delete"}}, harm: &destroysStack},
			{at: subcommand{{"storage"}, {"blob", "file"}, {"delete-batch"}}, unless: list{"--pattern"},
				harm: &deletesResource},
			{at: subcommand{{"devops"}, {"project"}, {"delete"}}, harm: &deletesRepository},
			{at: subcommand{{"repos"}, {"delete"}}, harm: &deletesRepository},
			{at: subcommand{{"snapshot"}, {"delete"}}, harm: &deletesBackups},
			{at: subcommand{{"backup"}, {"vault"}, {"delete"}}, harm: &deletesBackups},
			{at: subcommand{{"sql"}, {}, {"ltr-backup"}, {"delete"}}, harm: &deletesBackups},
		},
	},
	{
		names: list{"doctl"},
		flags: &shell.Program{Valued: list{"-c", "--config", "--context", "--http-retry-max", "-o", "--output", "-t",
			"--access-token", "-u", "--api-url"}},
		hazards: []hazard{
			{at: subcommand{{"droplet", "d", "cluster", "clusters", "c", "databases", "database", "db", "dbs", "volume",
				"projects", "apps", "app", "a"}, {"delete", "del", "d", "rm"}}, inGroup: true, harm: &deletesResource},
			{at: subcommand{{"droplet-action", "da"}, {"rebuild", "restore"}}, inGroup: true, harm: &deletesResource},
		},
	},
	{
		names: list{"hcloud", "scw", "vultr-cli", "linode-cli", "linode", "civo", "openstack", "oci", "exo"},
		flags: &shell.Program{Valued: list{"--config", "--context", "--name", "-o", "--output", "--os-cloud", "--profile"}},
		hazards: []hazard{{
			at: subcommand{
				{"server", "instance", "linodes", "volume", "volumes", "cluster", "kubernetes", "database", "bucket", "stack"},
				{"delete", "destroy", "remove", "rm", "terminate", "rebuild"},
			},
			inGroup: true, harm: &deletesResource,
		}},
	},
}

var awsFlags = shell.Program{Valued: list{"--ca-bundle", "--cli-binary-format", "--cli-connect-timeout",
	"--cli-read-timeout", "--color", "--endpoint-url", "--exclude", "--include", "--output", "--profile",
	"--query", "--query-string", "--region", "--sql"}}

var bqFlags = shell.Program{Valued: list{"--dataset_id", "--format", "--location", "--project_id", "--source_format"}}

// isOnEmulator holds for LocalStack, which keeps nothing by default.
func isOnEmulator(c *call) bool {
	endpoint, _ := c.args.Value("--endpoint-url")
	return strings.HasSuffix(strings.TrimSuffix(endpoint.Text, "/"), ":4566")
}

// storageTools work on buckets and on backups.
var storageTools = []tool{
	{
		names: list{"gsutil", "s3cmd", "s5cmd"},
		flags: &shell.Program{Valued: list{"-c", "--config", "--credentials-file", "--endpoint-url", "-h", "-i", "--log",
			"--numworkers", "-o", "--profile", "--request-payer", "--retry-count", "-u"}},
		hazards: []hazard{
			{at: subcommand{{"rb"}}, harm: &deletesResource},
			{at: subcommand{{"rm", "del"}}, when: emptiesBucket, harm: &deletesResource},
		},
	},
	{
		names: list{"mc", "mcli"}, flags: &shell.Program{Valued: list{"-C", "--config-dir", "--newer-than", "--older-than"}},
		hazards: []hazard{
			{at: subcommand{{"rb"}}, with: list{"--force"}, harm: &deletesResource},
			{at: subcommand{{"rm"}}, with: list{"-r", "--recursive"}, unless: list{"--older-than", "--newer-than"},
				when: namesWholeBucket, harm: &deletesResource},
		},
	},
	{
		names: list{"rclone"},
		flags: &shell.Program{Like: &rcloneFilters, Valued: list{"--checkers", "--config", "--exclude", "--exclude-from",
			"--log-file", "--log-level", "--max-depth", "--transfers"}},
		hazards: []hazard{
			// purge takes no heed of filters.
			{at: subcommand{{"purge"}}, unless: list{"-n"}, when: namesWholeRemote, harm: &deletesResource},
			{at: subcommand{{"delete"}}, unless: list{"-n"}, when: deletesAllOfRemote, harm: &deletesResource},
		},
	},
	{
		names: list{"azcopy"},
		hazards: []hazard{{
			at: subcommand{{"remove", "rm"}}, with: list{"--recursive"}, unless: list{"--include-pattern", "--include-path"},
			when: namesWholeBucket, harm: &deletesResource,
		}},
	},
	{
		names: list{"velero"}, flags: &shell.Program{Valued: list{"--kubecontext", "-n", "--namespace"}},
		hazards: []hazard{{at: subcommand{{"backup"}, {"delete"}}, harm: &deletesBackups}},
	},
	{
		names: list{"restic"}, flags: &shell.Program{Valued: list{"-p", "--password-file", "-r", "--repo"}},
		hazards: []hazard{
			{at: subcommand{{"forget"}}, with: list{"--unsafe-allow-remove-all"}, unless: list{"-n"}, harm: &deletesBackups},
		},
	},
	{
		names: list{"borg", "tmutil"},
		hazards: []hazard{{at: subcommand{{"delete", "repo-delete"}}, unless: list{"-n", "--cache-only"},
			harm: &deletesBackups}},
	},
}

// emptiesBucket reports whether an operand is a URL of all that is in a bucket.
func emptiesBucket(c *call) bool {
	recursive := c.args.Has("-r", "-R", "--recursive") || c.Name() == "s5cmd"
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool {
		_, location, isURL := strings.Cut(w.Text, "://")
		_, key, _ := strings.Cut(location, "/")
		isTop := key == "" || key == "*"
		return isURL && (key == "**" || (recursive && isTop))
	})
}

// namesWholeBucket holds for MinIO's alias/bucket, and for https://account/container.
func namesWholeBucket(c *call) bool {
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool {
		location, _, _ := strings.Cut(strings.TrimPrefix(w.Text, "https://"), "?")
		return strings.Count(strings.Trim(location, "/*"), "/") <= 1
	})
}

// rcloneFilters narrow what rclone delete takes.
var rcloneFilters = shell.Program{Valued: list{"--files-from", "--files-from-raw", "-f", "--filter", "--filter-from",
	"--include", "--include-from", "--max-age", "--max-size", "--min-age", "--min-size"}}

func deletesAllOfRemote(c *call) bool {
	return namesWholeRemote(c) && !c.args.Has(rcloneFilters.Valued...)
}

// namesWholeRemote holds for rclone's remote: and remote:bucket.
func namesWholeRemote(c *call) bool {
	_, location, isRemote := strings.Cut(word(c.rest, 0), ":")
	return isRemote && !strings.Contains(strings.Trim(location, "/"), "/")
}
