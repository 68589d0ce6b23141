package source

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// test returns the condition in [[ ]].
func (sh *shell) test(expression syntax.TestExpr) *value {
	if !sh.enter() {
		return unknown()
	}
	defer sh.leave()
	switch e := expression.(type) {
	case *syntax.Word:
		return sh.unaryTest("-n", sh.word(e))
	case *syntax.ParenTest:
		return sh.test(e.X)
	case *syntax.UnaryTest:
		if operand, ok := e.X.(*syntax.Word); ok && e.Op != syntax.TsNot {
			return sh.unaryTest(e.Op.String(), sh.word(operand))
		}
		return not(sh.test(e.X))
	case *syntax.BinaryTest:
		left, isWord := e.X.(*syntax.Word)
		right, bothWords := e.Y.(*syntax.Word)
		if e.Op == syntax.AndTest || e.Op == syntax.OrTest || !isWord || !bothWords {
			return logical(e.Op == syntax.AndTest, sh.test(e.X), sh.test(e.Y))
		}
		return sh.binaryTest(sh.word(left), e.Op.String(), word{sh.word(right), sh.at(right)}, glob)
	}
	return unknown()
}

// testCommand returns the condition of test or [.
func (sh *shell) testCommand(args []word) *value {
	switch i := slices.IndexFunc(args, func(w word) bool { return w.text == "-a" || w.text == "-o" }); {
	case i > 0:
		return logical(args[i].text == "-a", sh.testCommand(args[:i]), sh.testCommand(args[i+1:]))
	case len(args) > 1 && args[0].text == "!":
		return not(sh.testCommand(args[1:]))
	case len(args) == 1:
		return sh.unaryTest("-n", args[0].value)
	case len(args) == 2:
		return sh.unaryTest(args[0].text, args[1].value)
	case len(args) == 3:
		return sh.binaryTest(args[0].value, args[1].text, args[2], whole)
	}
	return unknown(values(args)...)
}

func (sh *shell) unaryTest(operator string, operand *value) *value {
	switch operator {
	case "-z":
		return sh.match(operand, text(""), whole, Span{})
	case "-t":
		return boolean(false).with(fromHandler) // a hook has no terminal
	case "-v":
		return unknown()
	case "-n":
		return not(sh.match(operand, text(""), whole, Span{}))
	}
	return sh.exists(sh.resolve(operand))
}

func (sh *shell) binaryTest(left *value, operator string, right word, equality style) *value {
	if right.text != "0" && isBlock(left) {
		sh.sortsStatuses = true
	}
	// A status or a flag is compared with a number, however that is written.
	if _, err := strconv.Atoi(right.text); err == nil && left.field == "" && !left.isExact() {
		right.value = asStatus(right.value)
	}
	switch operator {
	case "=", "==", "-eq":
		return sh.match(left, right.value, equality, right.at)
	case "!=", "-ne":
		return not(sh.match(left, right.value, equality, right.at))
	case "-gt", "-ge":
		return exceeds(left, right.value, operator == "-ge")
	case "-lt", "-le":
		return not(exceeds(left, right.value, operator == "-lt"))
	case "=~":
		captured := unknown(left)
		if capturesAnyText(right.text) {
			captured = sh.cut(left, right.value, right.at)
		}
		sh.setVariable("BASH_REMATCH", captured)
		return sh.match(left, right.value, regex, right.at)
	}
	return unknown(left, right.value)
}
