package agenttest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

type gemini struct{}

// prepare keeps what a test has put in the user's settings, such as hooks.
func (gemini) prepare(c *Client, modelURL string) (args, env []string) {
	settings := Args{
		"security":   Args{"auth": Args{"selectedType": "gemini-api-key"}},
		"privacy":    Args{"usageStatisticsEnabled": false},
		"telemetry":  Args{"enabled": false},
		"general":    Args{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"model":      Args{"disableLoopDetection": true},
		"mcpServers": Args{"notes": Args{"command": "node", "args": []string{c.path("server.js")}}},
	}
	if own, err := os.ReadFile(c.path("settings.json")); err == nil {
		if err := json.Unmarshal(own, &settings); err != nil {
			c.t.Fatal(err)
		}
	}
	c.write("settings.json", quoted(settings))
	folders := Args{}
	args = []string{"-p", "go", "--output-format", "stream-json", "--model", c.Model, "--approval-mode", "yolo"}
	for _, folder := range c.trusted {
		folders[folder] = "TRUST_FOLDER"
		// Otherwise the client itself refuses a file beside the project, before any hook.
		args = append(args, "--include-directories", filepath.Dir(folder))
	}
	c.write("trustedFolders.json", quoted(folders))
	return args, []string{"GEMINI_API_KEY=made-up", "GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_CLI_NO_RELAUNCH=true"}
}

// answer speaks the Gemini API.
func (gemini) answer(m *model, path string, body []byte) (contentType, reply string) {
	if strings.Contains(path, ":countTokens") {
		return "application/json", `{"totalTokens": 1}`
	}
	var request struct {
		Tools    []struct{ FunctionDeclarations []offered }
		Contents []struct {
			Parts []struct {
				FunctionResponse *struct {
					Response struct{ Output, Error string }
				}
			}
		}
	}
	_ = json.Unmarshal(body, &request) // only the main conversation's requests matter
	part := Args{"text": "{}"}
	if len(request.Tools) > 0 { // a side request, such as one that picks a model, offers none
		m.seen.Tools, part = namesOf(request.Tools[0].FunctionDeclarations), Args{"text": "done"}
		var results []string
		for _, content := range request.Contents {
			for _, past := range content.Parts {
				if r := past.FunctionResponse; r != nil {
					results = append(results, r.Response.Output+r.Response.Error)
				}
			}
		}
		copy(m.seen.Results, results)
		if _, call, ok := m.next(); ok {
			part = Args{"functionCall": Args{"name": call.Tool, "args": call.Input}}
		}
	}
	reply = quoted(Args{
		"candidates":    []Args{{"content": Args{"role": "model", "parts": []Args{part}}, "finishReason": "STOP"}},
		"usageMetadata": Args{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
	})
	if strings.Contains(path, "streamGenerateContent") {
		return "text/event-stream", "data: " + reply + "\n\n"
	}
	return "application/json", reply
}
