package hazard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// programOf returns the name by which the tables know a command, and its arguments. php artisan and
// python manage.py are named for their script, go run for its package, and docker run for its image.
func programOf(c *shell.Command) (string, []shell.Word) {
	name := strings.TrimSuffix(c.Name(), ".cmd")
	switch strings.TrimRight(name, "0123456789.") {
	case "php", "python", "py", "ruby", "node", "tsx", "ts-node":
		if args := shell.Lookup(name).Split(c.Args); len(args.Operands) > 0 && !isGivenCode(c, args) {
			return scriptName(args.Operand(0)), args.Operands[1:]
		}
		return strings.TrimRight(name, "0123456789."), c.Args
	case "go":
		if args := goRun.Split(c.Args); args.Is("run") && len(args.Operands) > 0 {
			module, _, _ := strings.Cut(args.Operand(0), "@")
			return path.Base(module), args.Operands[1:]
		}
	case "docker", "podman":
		if args := c.Arguments(); args.Is("run") && !args.Has("--entrypoint") {
			image, _, _ := strings.Cut(path.Base(args.Operand(0)), ":")
			if slices.Contains(toolImages, image) {
				return strings.TrimSuffix(image, "-cli"), args.Operands[1:]
			}
		}
	case "java":
		if jar := slices.IndexFunc(c.Args, isOneOf("-jar")) + 1; jar > 0 && jar < len(c.Args) {
			name, _, _ = strings.Cut(strings.TrimSuffix(path.Base(c.Args[jar].Text), ".jar"), "-") // bfg-1.14.0.jar
			return name, c.Args[jar+1:]
		}
	default:
		if strings.HasPrefix(name, "mkfs.") || strings.HasPrefix(name, "newfs_") {
			return "mkfs", c.Args
		}
	}
	return name, c.Args
}

// toolImages run the tool that they are named for.
var toolImages = list{"atlas", "aws-cli", "dbmate", "flyway", "helm", "kubectl", "liquibase", "mc", "migrate", "pulumi",
	"rclone", "terraform"}

var goRun = shell.Program{Subcommands: shell.Programs{
	{Names: list{"run", "tool"}, Style: shell.Leading | shell.OneDash, Valued: list{"-tags", "-mod", "-modfile"}},
}}

// scriptName is typeorm for node_modules/typeorm/cli.js, and otherwise the file's name.
func scriptName(file string) string {
	if _, inside, ok := strings.Cut(file, "node_modules/"); ok && !strings.HasPrefix(inside, ".bin/") {
		name, _, _ := strings.Cut(inside, "/")
		return name
	}
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".js"), ".phar")
}

func isGivenCode(c *shell.Command, args shell.Arguments) bool {
	_, hasCode := c.Code()
	return args.Has("-m") || (hasCode && path.Base(args.Operand(0)) != "manage.py")
}
