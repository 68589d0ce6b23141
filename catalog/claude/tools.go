package claude

// Tools are the client's own tools. Which of them a session has depends on its platform and
// settings, and new ones arrive often, so a name that is missing here is not proof of a mistake.
var Tools = []string{
	"Agent", "AskUserQuestion", "Bash", "CronCreate", "CronDelete", "CronList", "Edit", "EnterPlanMode",
	"EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "LSP", "ListAgents", "ListMcpResourcesTool",
	"Monitor", "NotebookEdit", "PowerShell", "Read", "ReadMcpResourceTool", "ReportFindings", "ScheduleWakeup",
	"SendMessage", "Skill", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate",
	"TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Workflow", "Write",
}

// RetiredTools once existed. Matching one is harmless, and fires nothing.
var RetiredTools = []string{"MultiEdit", "LS", "NotebookRead", "TodoRead", "BashOutput", "KillBash", "KillShell", "SlashCommand"}

// ToolAliases maps former names, which matchers still accept, to the tool's name in a payload.
var ToolAliases = map[string]string{"Task": "Agent"}

// MCPPrefix starts the name of every MCP tool: mcp__<server>__<tool>.
const MCPPrefix = "mcp__"
