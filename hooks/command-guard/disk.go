package commandguard

import (
	"path"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// wipedDisk returns the block device or volume that a command writes, formats or wipes.
func wipedDisk(c *shell.Command) (string, bool) {
	for _, redirect := range c.Redirects {
		if redirect.Mode != shell.Read && isDisk(redirect.File.Text) {
			return redirect.File.Text, true
		}
	}
	if destroysVolume(c) {
		return c.Args[len(c.Args)-1].Text, true
	}
	for _, file := range writtenDevices(c) {
		if name := c.Path(file).Text; isDisk(name) {
			return name, true
		}
	}
	return "", false
}

// isDisk leaves out loop devices, which stand for image files.
func isDisk(name string) bool {
	if !strings.HasPrefix(name, "/dev/") {
		return false
	}
	device := strings.TrimPrefix(path.Clean(name), "/dev/")
	if folder, _, ok := strings.Cut(device, "/"); ok { // mapper, disk, or a volume group
		return !listed(folder, "shm fd pts tcp udp mqueue input snd bus serial usb net dri")
	}
	return hasAnyPrefix(device, "sd hd vd xvd nvme mmcblk disk rdisk md dm- nbd rbd ada $")
}

// writtenDevices returns the arguments that a command would write to, were they devices.
func writtenDevices(c *shell.Command) []shell.Word {
	name, _, _ := strings.Cut(strings.Replace(c.Name(), "newfs_", "newfs.", 1), ".")
	if name == "dd" {
		return ddOutputs(c)
	}
	if !listed(name, "mkfs newfs mke2fs mkswap mkdosfs mkntfs shred blkdiscard tee pvcreate cp ddrescue wipefs "+
		"badblocks fdisk sfdisk gdisk sgdisk parted cryptsetup nvme hdparm mdadm") {
		return nil
	}
	args := shell.Split(c.Args, "")
	writes := true
	switch name {
	case "cp", "ddrescue":
		return afterFirst(args.Operands)
	case "mke2fs":
		writes = !args.Has("-n")
	case "wipefs":
		writes = args.Has("-a", "--all", "-o", "--offset") && !args.Has("-n", "--no-act")
	case "badblocks":
		writes = args.Has("-w")
	case "fdisk", "sfdisk", "gdisk":
		writes = !args.Has("-l", "--list", "-d", "--dump", "-J", "--json", "-s", "-V", "--verify", "-F", "-n", "--no-act")
	case "sgdisk":
		writes = args.Has("-Z", "--zap-all", "-z", "--zap", "-o", "--clear", "-d", "--delete", "-n", "--new") && !args.Has("-P")
	case "parted":
		writes = anyListed(args.Operands, "mklabel mktable mkpart rm")
	case "cryptsetup":
		writes = anyListed(args.Operands, "luksFormat erase luksErase")
	case "nvme":
		writes = anyListed(args.Operands, "format sanitize")
	case "hdparm":
		writes = args.Has("--security-erase", "--security-erase-enhanced")
	case "mdadm":
		writes = args.Has("--zero-superblock", "--create", "-C")
	}
	if !writes {
		return nil
	}
	return args.Operands
}

// destroysVolume covers the tools that name a disk other than by its file in /dev.
func destroysVolume(c *shell.Command) bool {
	if len(c.Args) == 0 {
		return false
	}
	switch verb := strings.ToLower(c.Args[0].Text); c.Name() {
	case "diskutil":
		return listed(verb, "erasedisk erasevolume zerodisk randomdisk secureerase partitiondisk reformat") ||
			hasPhrase(c.Args, "apfs deleteContainer, apfs deleteVolume, apfs eraseVolume")
	case "lvremove", "vgremove", "pvremove":
		return !anyListed(c.Args, "-t --test")
	case "zpool", "zfs": // a name with @ is a snapshot
		return verb == "destroy" && !shell.Split(c.Args, "").Has("-n") && !strings.Contains(c.Args[len(c.Args)-1].Text, "@")
	}
	return false
}
