package hazard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// Device returns the harm that a command would do to a phone, a simulator or a board, or nil.
func Device(c *shell.Command, around Surroundings) *Harm { return find(c, around, deviceTools) }

var packageManagerHazards = []hazard{{
	at: subcommand{{"clear", "uninstall"}}, inGroup: true, unless: list{"-k", "--cache-only"},
	when: managesAppOnDevice, harm: &deletesAppData,
}}

var deviceTools = []tool{
	{names: list{"adb"}, hazards: []hazard{
		{at: subcommand{{"uninstall"}}, unless: list{"-k"}, when: namesRealApp, harm: &deletesAppData},
	}},
	// These run on the device, behind adb shell.
	{names: list{"pm"}, flags: &shell.Program{Valued: list{"--user"}}, hazards: packageManagerHazards},
	{names: list{"cmd"}, hazards: packageManagerHazards},
	{names: list{"rm"}, hazards: []hazard{{when: deletesStoredOnDevice, harm: &deletesAppData}}},
	{names: list{"recovery"}, hazards: []hazard{{with: list{"--wipe_data"}, harm: &wipesDevice}}},
	{names: list{"twrp"}, hazards: []hazard{{at: subcommand{{"wipe", "format"}, {"data"}}, harm: &wipesDevice}}},
	{names: list{"am"}, hazards: []hazard{{at: subcommand{{"broadcast"}, factoryResets}, harm: &wipesDevice}}},
	{
		names: list{"fastboot"}, flags: &shell.Program{Valued: list{"-S", "-s", "--slot"}},
		hazards: []hazard{
			{with: list{"-w", "--wipe-and-use-fbe"}, harm: &wipesDevice},
			{at: subcommand{{"erase", "format", "format:ext4", "format:f2fs", "flash"}, {"userdata", "metadata", "persist"}},
				harm: &wipesDevice},
			{at: subcommand{{"flashing", "oem"}, {"lock", "unlock", "unlock_critical"}}, harm: &wipesDevice},
			{at: subcommand{{"erase", "format"}, {"cache"}}},
			{at: subcommand{{"erase", "format", "wipe-super"}}, harm: &erasesFlash},
		},
	},
	{
		names: list{"emulator"}, flags: &shell.Program{Style: shell.OneDash},
		hazards: []hazard{{with: list{"-wipe-data"}, harm: &erasesSimulator}},
	},
	{names: list{"avdmanager"}, hazards: []hazard{{at: subcommand{{"delete"}}, harm: &erasesSimulator}}},
	{
		names: list{"gradle", "gradlew"}, flags: &javaBuildFlags,
		hazards: []hazard{{unless: list{"-m"}, when: runsUninstallTask, harm: &deletesAppData}},
	},
	{
		// flutter install uninstalls the app first, which flutter run does not.
		names: list{"flutter"}, flags: &shell.Program{Valued: list{"-d", "--device-id"}},
		hazards: []hazard{{at: subcommand{{"install"}}, harm: &deletesAppData}},
	},
	{
		names: list{"simctl"}, flags: &shell.Program{Valued: list{"--profiles", "--set"}},
		hazards: []hazard{
			{at: subcommand{{"erase", "delete"}, {"all"}}, harm: &wipesSimulators},
			{at: subcommand{{"delete"}, {"unavailable"}}},
			{at: subcommand{{"erase", "delete"}}, harm: &erasesSimulator},
			{at: subcommand{{"uninstall", "install_app_data"}}, harm: &deletesAppData},
		},
	},
	{names: list{"devicectl"}, hazards: []hazard{{at: subcommand{{"device"}, {"uninstall"}}, harm: &deletesAppData}}},
	{
		names: list{"ideviceinstaller", "ios-deploy"}, flags: &shell.Program{Valued: list{"-u", "--udid", "-i", "--id"}},
		hazards: []hazard{
			{at: subcommand{{"uninstall"}}, harm: &deletesAppData},
			{with: list{"-U", "--uninstall", "-r", "-9", "--uninstall_only"}, harm: &deletesAppData},
		},
	},
	{names: list{"idevicerestore"}, hazards: []hazard{{with: list{"-e", "--erase"}, harm: &wipesDevice}}},
	{
		names: list{"cfgutil"}, flags: &shell.Program{Valued: list{"-e", "--ecid"}},
		hazards: []hazard{{at: subcommand{{"erase", "restore"}}, harm: &wipesDevice}},
	},
	{
		names: list{"esptool", "esptool.py", "idf.py", "espflash", "st-flash", "picotool", "pyocd", "probe-rs", "nrfutil"},
		hazards: []hazard{
			{tasks: list{"erase_flash", "erase-flash", "erase", "recover"}, harm: &erasesFlash},
			{with: list{"--erase-all"}, harm: &erasesFlash},
			{tasks: list{"write_flash", "write-flash"}, with: list{"-e"}, harm: &erasesFlash},
		},
	},
	{names: list{"nrfjprog"}, hazards: []hazard{{with: list{"-e", "--eraseall", "--recover"}, harm: &erasesFlash}}},
	{
		names: list{"pio", "platformio"}, flags: &shell.Program{Valued: list{"-e", "--environment", "-t", "--target"}},
		hazards: []hazard{{at: subcommand{{"run"}}, when: targetsErase, harm: &erasesFlash}},
	},
}

var factoryResets = list{"android.intent.action.MASTER_CLEAR", "android.intent.action.FACTORY_RESET"}

var (
	wipesDevice = Harm{
		Does:    "erases all that is stored on the device",
		Instead: "Reinstall or reflash without wiping.",
	}
	wipesSimulators = Harm{
		Does:    "erases the simulators of every project on this machine",
		Instead: "Make a new simulator, or name the one that is meant.",
	}
	deletesAppData = Harm{
		Does:       "deletes the app's data on the device, which may be the only copy",
		Instead:    "Install over the app, as adb install -r does, or stop it and start it again.",
		OftenMeant: true,
	}
	erasesSimulator = Harm{
		Does:       "erases a simulator with its apps' data",
		Instead:    "Restart it, or make a new one.",
		OftenMeant: true,
	}
	erasesFlash = Harm{
		Does:       "erases the device's flash, with any settings, keys and calibration in it",
		Instead:    "Flash the firmware without erasing, or read the flash into a file first.",
		OftenMeant: true,
	}
)

// namesRealApp is false for the package of an app's instrumented tests, which holds no data.
func namesRealApp(c *call) bool { return !strings.HasSuffix(word(c.rest, 0), ".test") }

func managesAppOnDevice(c *call) bool {
	isPackageManager := c.Name() == "pm" || word(c.words, 0) == "package"
	return c.Place == shell.Remote && isPackageManager && namesRealApp(c)
}

// deletesStoredOnDevice holds for an app's own files, and for a whole folder of the shared storage.
func deletesStoredOnDevice(c *call) bool {
	return c.isLaunchedBy("adb") && slices.ContainsFunc(c.rest, func(w shell.Word) bool {
		file := path.Clean(strings.TrimSuffix(w.Text, "*"))
		if c.isLaunchedBy("run-as") || hasAnyPrefix(file, "/data/data/", "/data/user/", "/sdcard/Android/data/") {
			return !hasWord(file, "cache", "tmp", "log", "logs")
		}
		return c.args.Has("-r", "-R") && matchesAny(list{"/sdcard/[A-Z]*", "/storage/emulated/0/[A-Z]*"}, file)
	})
}

func (c *call) isLaunchedBy(name string) bool {
	for by := c.Launcher; by != nil; by = by.Launcher {
		if by.Name() == name {
			return true
		}
	}
	return false
}

// runsUninstallTask finds uninstallAll and :app:uninstallDebug, but not uninstallDebugAndroidTest.
func runsUninstallTask(c *call) bool {
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool {
		task := w.Text[strings.LastIndexByte(w.Text, ':')+1:]
		return strings.HasPrefix(task, "uninstall") && !strings.HasSuffix(task, "AndroidTest")
	})
}

func targetsErase(c *call) bool {
	return slices.ContainsFunc(c.args.Values("-t", "--target"), isOneOf("erase"))
}
