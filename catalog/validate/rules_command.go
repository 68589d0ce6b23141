package validate

// commandRules are the rules about handlers' commands and the code that they run.
var commandRules []*Rule

// handlerCode is what those rules have read of a handler, kept so that it is read once.
type handlerCode struct{}
