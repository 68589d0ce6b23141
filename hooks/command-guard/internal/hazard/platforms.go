package hazard

import (
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// platforms host applications, databases and repositories.
var platforms = []tool{
	{
		names: list{"fly", "flyctl"},
		hazards: []hazard{
			{at: subcommand{{"destroy"}}, harm: &deletesResource},
			{at: subcommand{{"apps", "app", "volumes", "volume", "vol", "v", "mpg", "redis", "storage"}, deletes},
				harm: &deletesResource},
			{at: subcommand{{"orgs"}, {"delete"}}, harm: &deletesResource},
		},
	},
	{
		names: list{"heroku"},
		hazards: []hazard{
			{at: subcommand{{"apps:destroy", "apps:delete", "destroy", "addons:destroy", "addons:remove", "data:pg:destroy",
				"spaces:destroy"}}, harm: &deletesResource},
			{at: subcommand{{"apps", "addons"}, {"destroy"}}, harm: &deletesResource},
			{at: subcommand{{"pg:backups:delete"}}, harm: &deletesBackups},
		},
	},
	{
		names: list{"railway"},
		hazards: []hazard{
			{at: subcommand{deletes}, harm: &deletesResource},
			{at: subcommand{{"project", "volume", "volumes", "bucket"}, deletes}, harm: &deletesResource},
			{at: subcommand{{"service", "environment", "env"}, deletes}, harm: &deletesPart},
		},
	},
	{
		names: list{"supabase"}, flags: &supabaseFlags,
		hazards: []hazard{
			{at: subcommand{{"projects"}, {"delete"}}, harm: &deletesResource},
			{at: subcommand{{"storage"}, {"rm"}}, with: list{"-r", "--recursive"}, harm: &deletesPart},
		},
	},
	{
		names: list{"neonctl", "neon"}, flags: &neonFlags,
		hazards: []hazard{
			{at: subcommand{{"projects", "project", "databases", "database", "db"}, {"delete"}}, harm: &deletesResource},
			{at: subcommand{{"branches", "branch"}, {"delete"}, mainBranches}, harm: &deletesResource},
		},
	},
	{
		names:   list{"turso"},
		hazards: []hazard{{at: subcommand{{"db", "group", "org"}, {"destroy"}}, harm: &deletesResource}},
	},
	{
		names: list{"pscale"}, flags: &pscaleFlags,
		hazards: []hazard{
			{at: subcommand{{"database", "db"}, deletes}, harm: &deletesResource},
			{at: subcommand{{"branch"}, deletes, {}, mainBranches}, harm: &deletesResource},
			{at: subcommand{{"backup"}, deletes}, harm: &deletesBackups},
		},
	},
	{
		names: list{"atlas"}, flags: &shell.Program{Valued: list{"-P", "--profile", "--projectId"}},
		hazards: []hazard{
			{at: subcommand{{"clusters", "cluster", "projects", "project", "deployments"}, deletes}, harm: &deletesResource},
		},
	},
	{
		names: list{"vercel", "vc"},
		flags: &shell.Program{Valued: list{"-A", "--local-config", "--cwd", "-Q", "--global-config", "-S", "--scope", "-t",
			"--token"}},
		hazards: []hazard{
			{at: subcommand{{"project", "projects"}, deletes}, harm: &deletesResource},
			{at: subcommand{deletes}, unless: list{"-s", "--safe"}, when: namesProject, harm: &deletesPart},
			{at: subcommand{{"blob"}, {"store"}, deletes}, harm: &deletesResource},
			{at: subcommand{{"blob"}, {"delete-store", "empty-store"}}, harm: &deletesResource},
			{at: subcommand{{"integration-resource", "ir"}, deletes}, harm: &deletesResource},
		},
	},
	{
		names:   list{"netlify", "netlify-cli", "ntl"},
		hazards: []hazard{{at: subcommand{{"sites:delete"}}, harm: &deletesResource}},
	},
	{
		names: list{"firebase", "firebase-tools"},
		flags: &shell.Program{Valued: list{"--account", "-c", "--config", "--database", "--instance", "-P",
			"--project", "--token"}},
		hazards: []hazard{
			{at: subcommand{{"firestore:databases:delete", "hosting:sites:delete"}}, harm: &deletesResource},
			{at: subcommand{{"firestore:delete"}}, with: list{"--all-collections"}, harm: &deletesResource},
			{at: subcommand{{"firestore:delete"}}, with: list{"-r", "--recursive"}, harm: &deletesPart},
			{at: subcommand{{"firestore:bulkdelete"}}, harm: &deletesPart},
			{at: subcommand{{"firestore:backups:delete"}}, harm: &deletesBackups},
			{at: subcommand{{"database:remove", "database:set"}, {"/"}}, harm: &deletesResource},
		},
	},
	{
		names: list{"wrangler"}, flags: &wranglerFlags,
		hazards: []hazard{
			{at: subcommand{{"d1", "kv:namespace", "vectorize"}, {"delete"}}, harm: &deletesResource},
			{at: subcommand{{"r2", "kv", "pages"}, {"bucket", "namespace", "project"}, {"delete"}}, harm: &deletesResource},
			{at: subcommand{{"delete"}}, harm: &deletesPart}, // a Worker, with its Durable Objects
		},
	},
	{
		names: list{"dokku"},
		hazards: []hazard{{
			at:   subcommand{{"apps:destroy", "postgres:destroy", "mysql:destroy", "mariadb:destroy", "mongo:destroy"}},
			harm: &deletesResource,
		}},
	},
	{
		names: list{"kamal"},
		flags: &shell.Program{Valued: list{"-c", "--config-file", "-d", "--destination", "-h", "--hosts", "-r", "--roles",
			"--version"}},
		hazards: []hazard{
			{at: subcommand{{"remove"}}, harm: &destroysStack},
			{at: subcommand{{"accessory"}, {"remove"}}, harm: &deletesResource},
		},
	},
	{
		names: list{"modal"}, flags: &shell.Program{Valued: list{"-e", "--env"}},
		hazards: []hazard{{at: subcommand{{"volume", "environment"}, {"delete"}}, harm: &deletesResource}},
	},
	{
		names: list{"gh", "glab", "hf", "huggingface-cli"}, flags: &forgeFlags,
		hazards: []hazard{
			{at: subcommand{{"repo", "repos"}, {"delete"}}, harm: &deletesRepository},
			{at: subcommand{{"api"}}, judge: requestToPlatform},
		},
	},
	{names: httpClients, flags: &httpFlags, hazards: []hazard{{judge: requestToPlatform}}},
}

// namesProject is false for one deployment, which Vercel knows by its URL or its ID.
func namesProject(c *call) bool {
	name := word(c.rest, 0)
	return name != "" && !strings.Contains(name, ".") && !strings.HasPrefix(name, "dpl_")
}

var mainBranches = list{"main", "master", "production", "prod"}

var (
	supabaseFlags = shell.Program{Valued: list{"--db-url", "-f", "--file", "--last", "--network-id", "-o", "--output",
		"--profile", "--project-ref", "--workdir"}}
	neonFlags   = shell.Program{Valued: list{"--api-key", "-o", "--output", "--preserve-under-name", "--project-id"}}
	pscaleFlags = shell.Program{Valued: list{"--dir", "-f", "--format", "--org", "--service-token",
		"--service-token-id"}}
	wranglerFlags = shell.Program{Valued: list{"-c", "--config", "--command", "--cwd", "-e", "--env", "--env-file",
		"--file"}}
	forgeFlags = shell.Program{Valued: list{"-b", "--branch", "-F", "--field", "-f", "--raw-field", "-H", "--header",
		"--hostname", "--input", "-q", "--jq", "-R", "--repo", "-X", "--method"}}
)
