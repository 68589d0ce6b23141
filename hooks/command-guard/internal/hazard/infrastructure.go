package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// Infrastructure returns the harm that a command would do to a stack, a cloud resource, a volume or
// a hosted repository, or nil.
func Infrastructure(c *shell.Command, around Surroundings) *Harm {
	return find(c, around, provisioners, clouds, platforms, storageTools, containerTools)
}

const listFirst = "Show the user what would go, with a list or describe command."

var (
	destroysStack = Harm{
		Does:    "destroys everything that the stack manages",
		Instead: "Show the user a plan or a preview of what would go.",
	}
	deletesResource = Harm{Does: "deletes a cloud resource with its data", Instead: listFirst}
	deletesPart     = Harm{
		Does:       "deletes a part of a hosted project, with its data",
		Instead:    listFirst,
		OftenMeant: true,
	}
	deletesBackups    = Harm{Does: "deletes backups", Instead: listFirst, OftenMeant: true}
	deletesRepository = Harm{Does: "deletes a hosted repository", Instead: "Archive it instead, with gh repo archive."}
)

// deletes are the spellings of that verb. Few tools have them all, and the others are errors there.
var deletes = list{"delete", "del", "destroy", "remove", "rm"}

// provisioners make and destroy whole stacks.
var provisioners = []tool{
	{
		// Terragrunt's run, run-all and stack run come before Terraform's own subcommand.
		names: list{"terraform", "tofu", "terragrunt", "tf"},
		flags: &shell.Program{
			Style: shell.OneDash,
			Valued: list{"-auth-provider-cmd", "-backup", "-config", "-download-dir", "-exclude", "-experiment", "-feature",
				"-filter", "-filters-file", "-iam-assume-role", "-lock-timeout", "-log-custom-format", "-log-format",
				"-log-level", "-out", "-out-dir", "-parallelism", "-replace", "-report-file", "-source", "-source-map",
				"-state", "-state-out", "-strict-control", "-target", "-terragrunt-config", "-terragrunt-log-level",
				"-terragrunt-working-dir", "-tf-path", "-var", "-var-file", "-working-dir"},
		},
		hazards: []hazard{
			{when: destroysWithTerraform, harm: &destroysStack},
			{at: subcommand{{"workspace"}, {"delete"}}, with: list{"-force"}, harm: &deletesPart},
			{at: subcommand{{"backend"}, {"delete"}}, harm: &deletesPart}, // Terragrunt's, which deletes the state
		},
	},
	{
		names: list{"pulumi"},
		flags: &shell.Program{Valued: list{"-C", "--cwd", "--color", "--profiling", "-s", "--stack", "--tracing",
			"-v", "--verbose"}},
		hazards: []hazard{
			{at: subcommand{{"destroy", "down", "dn"}}, harm: &destroysStack},
			{at: subcommand{{"stack"}, {"rm", "remove"}}, with: list{"-f", "--force"}, harm: &destroysStack},
		},
	},
	{
		names: list{"cdk", "aws-cdk", "cdktf", "cdktf-cli", "cdklocal"},
		flags: &shell.Program{Valued: list{"-a", "--app", "--build", "--ca-bundle-path", "-c", "--context", "-o",
			"--output", "-p", "--plugin", "--profile", "--proxy", "-r", "--role-arn", "--region"}},
		hazards: []hazard{{at: subcommand{{"destroy"}}, harm: &destroysStack}},
	},
	{
		names: list{"serverless", "sls", "sst", "sam", "amplify"},
		flags: &shell.Program{Valued: list{"--aws-profile", "-c", "--config", "--profile", "-r", "--region", "-s",
			"--stage"}},
		hazards: []hazard{
			{at: subcommand{{"remove", "delete"}}, when: hasNoOperands, harm: &destroysStack},
			{at: subcommand{{"env"}, {"remove"}}, harm: &destroysStack},
		},
	},
	{
		names: list{"azd"}, flags: &shell.Program{Valued: list{"-C", "--cwd", "-e", "--environment"}},
		hazards: []hazard{{at: subcommand{{"down"}}, harm: &destroysStack}},
	},
	{
		names:   list{"eksctl", "kops"},
		flags:   &shell.Program{Valued: list{"--name", "-p", "--profile", "--state", "-v", "--verbose"}},
		hazards: []hazard{{at: subcommand{{"delete"}, {"cluster"}}, harm: &deletesResource}},
	},
	{
		names: list{"eb"}, hazards: []hazard{{at: subcommand{{"terminate"}}, harm: &destroysStack}},
	},
}

func destroysWithTerraform(c *call) bool {
	words := c.words
	for slices.Contains(list{"stack", "run", "run-all"}, word(words, 0)) {
		words = words[1:]
	}
	// After Terragrunt's --, flags are among the words.
	asksToDestroy := c.args.IsOn("-destroy") || slices.ContainsFunc(words, isOneOf("-destroy"))
	verb := strings.TrimSuffix(word(words, 0), "-all")
	if verb == "apply" {
		return asksToDestroy || c.plannedToDestroy(word(words, 1))
	}
	return verb == "destroy"
}

// plannedToDestroy reports whether the line has saved the output of plan -destroy under a name.
func (c *call) plannedToDestroy(plan string) bool {
	return plan != "" && slices.ContainsFunc(c.around.Before(c.Command), func(earlier *shell.Command) bool {
		args := c.tool.flags.Split(earlier.Args)
		return args.IsOn("-destroy") && slices.ContainsFunc(args.Values("-out"), isOneOf(plan))
	})
}
