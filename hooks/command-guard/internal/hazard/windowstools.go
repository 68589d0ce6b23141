package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// windowsTools take their words in any case, and their switches after a slash.
var windowsTools = []tool{
	{names: list{"format"}, hazards: []hazard{{when: namesDrive, harm: &overwritesDisk}}},
	{names: list{"diskpart"}, hazards: []hazard{{when: erasesWithDiskpart, harm: &overwritesDisk}}},
	{names: list{"vssadmin", "wbadmin"}, hazards: []hazard{{when: saysDelete, harm: &deletesRestorePoints}}},
	{names: list{"reg"}, hazards: []hazard{{when: saysDelete, judge: deletesFromRegistry}}},
	{names: list{"schtasks"}, hazards: []hazard{{when: deletesAllTasks, harm: &deletesTasks}}},
	{names: list{"setx"}, hazards: []hazard{{when: replacesPath, harm: &losesPath}}},
}

var (
	deletesRestorePoints = Harm{Does: "deletes restore points or backups", Instead: "Ask the user to do it."}
	deletesTasks         = Harm{Does: "deletes every scheduled task", Instead: "Name the one task that needs to go."}
	deletesRegistryTree  = Harm{
		Does:    "deletes a part of the registry that other programs need",
		Instead: "Name the one program's own key, and save it first with reg export.",
	}
	deletesRegistryKey = Harm{
		Does: "deletes from the registry, which nothing restores", Instead: "Save the key first with reg export.",
		OftenMeant: true,
	}
	losesPath = Harm{
		Does: "replaces the stored PATH, which nothing restores", Instead: "Add to the value that it has.", OftenMeant: true,
	}
)

// says reports whether the command has a word, or a switch with any number of slashes.
func (c *call) says(name string) bool {
	return slices.ContainsFunc(c.Args, func(w shell.Word) bool {
		return strings.EqualFold(strings.TrimLeft(w.Text, "/"), name)
	})
}

func saysDelete(c *call) bool { return strings.EqualFold(word(c.words, 0), "delete") && !c.says("?") }

func namesDrive(c *call) bool {
	return slices.ContainsFunc(c.words, func(w shell.Word) bool {
		drive, ok := strings.CutSuffix(strings.TrimRight(w.Text, `\/`), ":")
		return ok && (len(drive) == 1 || !w.Known())
	})
}

// erasesWithDiskpart reads the commands that are piped in.
func erasesWithDiskpart(c *call) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(c.Stdin.Text)), func(verb string) bool {
		return verb == "clean" || verb == "format" || verb == "delete"
	})
}

func deletesFromRegistry(c *call) *Harm {
	key := strings.ToLower(strings.ReplaceAll(word(c.words, 1), "/", `\`))
	_, below, _ := strings.Cut(strings.TrimRight(key, `\*`), `\`)
	shared := list{"", "software", "system", `software\microsoft`, `software\classes`, `software\microsoft\windows`}
	if slices.Contains(shared, below) && !c.says("v") && strings.HasPrefix(key, "hk") {
		return &deletesRegistryTree
	}
	return &deletesRegistryKey
}

func deletesAllTasks(c *call) bool { return c.says("delete") && c.says("*") }

// replacesPath is true for a value that is written out, and so has nothing of the old one.
func replacesPath(c *call) bool {
	words := slices.DeleteFunc(slices.Clone(c.words), func(w shell.Word) bool { return strings.EqualFold(w.Text, "/m") })
	setsPath := len(words) > 1 && strings.EqualFold(words[0].Text, "path")
	return setsPath && words[1].Known() && !strings.Contains(words[1].Text, "%")
}
