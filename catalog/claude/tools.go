package claude

// Tools are the client's own tools. Which of them a session has depends on its platform and
// settings, and new ones arrive often, so a name that is missing here is not proof of a mistake.
var Tools = []string{
	"Agent", "Artifact", "AskUserQuestion", "Bash", "ClaudeDesign", "CronCreate", "CronDelete", "CronList", "Edit",
	"EndConversation", "EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "LSP",
	"ListAgents", "ListMcpResourcesTool", "Monitor", "NotebookEdit", "OfferChromeSetup", "PowerShell", "Projects",
	"PushNotification", "Read", "ReadMcpResourceDirTool", "ReadMcpResourceTool", "ReadNotifications",
	"RemoteTrigger", "ReportFindings", "ScheduleWakeup", "SendFeedback", "SendMessage", "SendUserFile",
	"SendUserMessage", "SetGoal", "ShareOnboardingGuide", "ShowOnboardingRolePicker", "Skill", "SubagentHandback",
	"TaskCreate", "TaskGet", "TaskList", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers",
	"WebFetch", "WebSearch", "Workflow", "Write", "propose_skills",
}

// RetiredTools once existed. Matching one is harmless, and fires nothing.
var RetiredTools = []string{"BashOutput", "LS", "MultiEdit", "NotebookRead", "SlashCommand", "TaskOutput", "TodoRead"}

// ToolAliases maps former names, which matchers still accept, to the tool's name in a payload.
var ToolAliases = map[string]string{
	"Brief":              "SendUserMessage",
	"KillBash":           "TaskStop",
	"KillShell":          "TaskStop",
	"ListMcpResources":   "ListMcpResourcesTool",
	"ListPeers":          "ListAgents",
	"ProposeGoal":        "SetGoal",
	"ReadMcpResource":    "ReadMcpResourceTool",
	"ReadMcpResourceDir": "ReadMcpResourceDirTool",
	"Task":               "Agent",
}

// MCPPrefix starts the name of every MCP tool: mcp__<server>__<tool>.
const MCPPrefix = "mcp__"
