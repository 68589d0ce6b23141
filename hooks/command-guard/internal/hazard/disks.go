package hazard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// Machine returns the harm that a command would do to a disk, the registry or the scheduled jobs, or nil.
func Machine(c *shell.Command, around Surroundings) *Harm {
	for _, redirect := range c.Redirects {
		if redirect.Mode != shell.Read && isDisk(redirect.File.Text) {
			return &overwritesDisk
		}
	}
	return find(c, around, diskTools, windowsTools)
}

var diskTools = []tool{
	{names: list{"dd", "gdd", "dcfldd"}, hazards: []hazard{{when: outputIsDisk, harm: &overwritesDisk}}},
	{names: list{"cp", "ddrescue"}, hazards: []hazard{{at: subcommand{{}}, when: namesDisk, harm: &overwritesDisk}}},
	{
		names:   list{"mkfs", "newfs", "mkswap", "mkdosfs", "mkntfs", "shred", "blkdiscard", "tee", "pvcreate"},
		hazards: []hazard{{when: namesDisk, harm: &overwritesDisk}},
	},
	{names: list{"mke2fs"}, hazards: []hazard{{unless: list{"-n"}, when: namesDisk, harm: &overwritesDisk}}},
	{names: list{"wipefs"}, hazards: []hazard{{
		with: list{"-a", "--all", "-o", "--offset"}, unless: list{"-n", "--no-act"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"badblocks"}, hazards: []hazard{{with: list{"-w"}, when: namesDisk, harm: &overwritesDisk}}},
	{names: list{"fdisk", "sfdisk", "gdisk"}, hazards: []hazard{{
		unless: list{"-d", "--dump", "-F", "-J", "--json", "-l", "--list", "-n", "--no-act", "-s", "-V", "--verify"},
		when:   namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"sgdisk"}, hazards: []hazard{{
		with:   list{"-d", "--delete", "-n", "--new", "-o", "--clear", "-Z", "--zap-all", "-z", "--zap"},
		unless: list{"-P"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"parted"}, hazards: []hazard{{
		tasks: list{"mklabel", "mktable", "mkpart", "rm"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"cryptsetup", "nvme"}, hazards: []hazard{{
		tasks: list{"luksFormat", "erase", "luksErase", "format", "sanitize"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"hdparm"}, hazards: []hazard{{
		with: list{"--security-erase", "--security-erase-enhanced"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"mdadm"}, hazards: []hazard{{
		with: list{"--zero-superblock", "-C", "--create"}, when: namesDisk, harm: &overwritesDisk,
	}}},
	{names: list{"diskutil"}, hazards: []hazard{{when: erasesWithDiskutil, harm: &overwritesDisk}}},
	{names: list{"asr"}, hazards: []hazard{{at: subcommand{{"restore"}}, with: list{"--erase"}, harm: &overwritesDisk}}},
	{names: list{"lvremove", "vgremove", "pvremove"}, hazards: []hazard{{
		unless: list{"-t", "--test"}, when: hasOperands, harm: &overwritesDisk,
	}}},
	{names: list{"zpool", "zfs"}, hazards: []hazard{{
		at: subcommand{{"destroy"}}, unless: list{"-n"}, when: isNoSnapshot, harm: &overwritesDisk,
	}}},
	{names: list{"wsl"}, hazards: []hazard{{with: list{"--unregister"}, harm: &deletesDistribution}}},
	{
		names: list{"crontab"}, flags: &shell.Program{Valued: list{"-u"}},
		hazards: []hazard{{with: list{"-r"}, harm: &deletesJobs}},
	},
}

var (
	overwritesDisk      = Harm{Does: "overwrites a disk or a volume", Instead: "Work on an image file instead."}
	deletesDistribution = Harm{
		Does:    "deletes a Linux distribution with all of its files",
		Instead: "To restart it, use wsl --terminate.",
	}
	deletesJobs = Harm{
		Does:    "deletes every scheduled job",
		Instead: "To remove one, filter it out: crontab -l | grep -v <job> | crontab -.",
	}
)

// isDisk leaves out loop devices, which stand for image files.
func isDisk(name string) bool {
	device, ok := strings.CutPrefix(path.Clean(name), "/dev/")
	if !ok {
		return false
	}
	if folder, _, ok := strings.Cut(device, "/"); ok { // mapper, disk, or a volume group
		return !slices.Contains(list{"bus", "dri", "fd", "input", "mqueue", "net", "pts", "serial", "shm", "snd", "tcp",
			"udp", "usb"}, folder)
	}
	return hasAnyPrefix(device, "sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "nbd", "rbd",
		"ada", "$")
}

func namesDisk(c *call) bool {
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool { return isDisk(c.Path(w).Text) })
}

func outputIsDisk(c *call) bool {
	output, ok := c.variable("of")
	return ok && isDisk(c.Path(output).Text)
}

func isNoSnapshot(c *call) bool { return !strings.Contains(word(c.rest, len(c.rest)-1), "@") }

// erasesWithDiskutil ignores case, as diskutil does.
func erasesWithDiskutil(c *call) bool {
	verb := strings.ToLower(word(c.words, 0))
	if verb == "apfs" {
		verb = strings.ToLower(word(c.words, 1))
	}
	return slices.Contains(list{"erasedisk", "erasevolume", "zerodisk", "randomdisk", "secureerase", "partitiondisk",
		"reformat", "deletecontainer", "deletevolume"}, verb)
}
