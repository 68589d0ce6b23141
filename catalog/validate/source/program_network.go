package source

import (
	"slices"
	"strings"
)

func (p *program) networkCall(c call) *value {
	owner, method := splitName(strings.ReplaceAll(c.name, ".Session()", ""))
	verbs := []string{"get", "post", "put", "patch", "delete", "head", "request", "postform", "do"}
	isVerb := slices.Contains(verbs, strings.ToLower(method))
	client, timeout, signal := wait{Mark: c.mark()}, c.option("timeout"), c.option("signal")
	hasTimeout := timeout != nil && timeout.kind != nullKind
	limited := p.limited || hasTimeout || origins(c.args)&hasDeadline != 0
	switch {
	case c.name == "urllib.request.urlopen", strings.HasPrefix(c.name, "http.client.HTTP") && owner == "http.client":
		limited = limited || len(c.args) > 2
	case owner == "httpx" && isVerb:
		limited = true // by default
	case c.name == "fetch", c.name == "axios", c.name == "urllib.request.urlretrieve":
	case isVerb && slices.Contains([]string{"requests", "axios", "http.DefaultClient"}, owner):
	case isVerb && (owner == "http" || owner == "https"):
		client.abortable = p.language == JavaScript
	case owner == "net", c.name == "socket.socket":
		p.actsOnAnyTool() // a socket may be a file on this machine, so this is work but no network call
		return nil
	default:
		return nil
	}
	if signal != nil {
		client.abortable = true
		limited = limited || signal.text != "AbortController().signal" // any other may be a timer's
	}
	// Options that are put together elsewhere may hold the limit.
	limited = limited || slices.ContainsFunc(c.all(), func(v *value) bool { return v.open })
	response := p.fetch(client, limited, c.all()...)
	if c.name == "urllib.request.urlretrieve" {
		p.keep(p.write(c.arg(1), replaces, c.at), response)
	}
	p.callBack(c.args, response)
	return response
}

// timerCall walks the functions that set a limit on waiting.
func (p *program) timerCall(c call) *value {
	switch c.name {
	case "socket.setdefaulttimeout", "signal.alarm":
		p.limited = true
	case "AbortSignal.timeout", "context.WithTimeout", "context.WithDeadline":
		return unknown().with(hasDeadline)
	case "AbortController().abort":
		p.abortsInTime = p.abortsInTime || p.timerDepth > 0
	case "setTimeout", "time.AfterFunc":
		exits := p.counts.exits
		p.timerDepth++
		p.loop(func() {
			p.enterHandler(nil) // it is what happens when time runs out
			p.callBack(c.args)
		})
		p.timerDepth--
		if p.counts.exits > exits {
			p.limited, p.waits = true, nil
			return unknown().with(hasDeadline)
		}
	case "clearTimeout":
		p.limited = p.limited && !c.arg(0).has(hasDeadline)
	case "Promise.race":
		if c.arg(0).has(downloaded) && len(p.waits) > 0 {
			p.waits = p.waits[:len(p.waits)-1]
		}
		return p.element(c.arg(0))
	default:
		return nil
	}
	return unknown()
}
