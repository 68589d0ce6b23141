package claude

import "slices"

// responseFields are the fields of tool_response, by tool, as the Agent SDK's types give them.
var responseFields = map[string][]string{
	"Bash": {
		"stdout", "stderr", "interrupted", "isImage", "noOutputExpected", "returnCodeInterpretation", "gitOperation",
		"rawOutputPath", "persistedOutputPath", "persistedOutputSize", "structuredContent", "timedOutAfterMs",
		"backgroundTaskId", "backgroundedByUser", "backgroundCwdHint", "backgroundEndsWithFinalResponse",
		"backgroundWakesOwner", "dangerouslyDisableSandbox", "staleReadFileStateHint", "ghRateLimitHint",
	},
	"Edit": {
		"filePath", "oldString", "newString", "originalFile", "structuredPatch", "userModified", "replaceAll",
		"gitDiff", "staged",
	},
	"Write": {"type", "filePath", "content", "structuredPatch", "originalFile", "gitDiff", "userModified", "staged"},
	"NotebookEdit": {
		"new_source", "old_source", "old_cell_type", "cell_id", "cell_type", "language", "edit_mode", "error",
		"notebook_path", "original_file", "updated_file",
	},
	"Glob": {
		"filenames", "numFiles", "totalMatches", "countIsComplete", "truncated", "durationMs", "timedOut",
		"stoppedByMessage",
	},
	"Grep": {
		"mode", "content", "filenames", "numFiles", "numLines", "numMatches", "totalFiles", "totalLines",
		"appliedLimit", "appliedOffset", "timedOut", "stoppedByMessage",
	},
	"WebFetch":  {"result", "url", "code", "codeText", "bytes", "durationMs", "artifactRead"},
	"WebSearch": {"query", "results", "durationSeconds", "searchCount"},
}

// ResponseFields returns the fields of a tool's tool_response, or nil where they are not known.
func ResponseFields(tool string) []string { return responseFields[tool] }

// IsInputField reports whether the tool_input of any of the client's own tools can have a field.
func IsInputField(name string) bool {
	for tool, call := range samples().Tools {
		if _, has := call.Input[name]; tool != SampleMCPTool && (has || slices.Contains(call.Optional, name)) {
			return true
		}
	}
	return false
}
