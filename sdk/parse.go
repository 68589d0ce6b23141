package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
)

var byteOrderMark = []byte("\ufeff")

// parse fills the event from a payload, and rejects one that a guard could not judge.
func (e *Event) parse(payload []byte) error {
	e.payload = bytes.TrimPrefix(payload, byteOrderMark)
	if len(bytes.TrimSpace(e.payload)) == 0 {
		return errors.New("no event arrived on stdin")
	}
	decoder := json.NewDecoder(bytes.NewReader(e.payload))
	err := e.decodeStruct(decoder, reflect.ValueOf(e).Elem())
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is cut off")
	} else if err == nil && len(bytes.TrimSpace(e.payload[decoder.InputOffset():])) > 0 {
		err = errors.New("more follows its end")
	}
	if err != nil {
		return fmt.Errorf("the event on stdin is not JSON: %w", err)
	}
	if field := e.missingField(); field != "" {
		return fmt.Errorf("the event on stdin has no %s", field)
	}
	return nil
}

// decodeStruct decodes an object one member at a time. Given the whole struct, encoding/json would
// first analyse all its fields, which takes longer than most hooks do their work in.
func (e *Event) decodeStruct(decoder *json.Decoder, target reflect.Value) error {
	next := bytes.TrimLeft(e.payload[decoder.InputOffset():], ": \t\r\n")
	if !bytes.HasPrefix(next, []byte("{")) {
		return decoder.Decode(new(skipped))
	}
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		if key, err = decoder.Token(); err == nil {
			name, _ := key.(string)
			err = e.decodeField(decoder, fieldNamed(target, name))
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	if target.Type() == reflect.TypeFor[ToolInput]() && err == nil {
		e.rawToolInput = e.payload[len(e.payload)-len(next) : decoder.InputOffset()]
	}
	return err
}

func (e *Event) decodeField(decoder *json.Decoder, field reflect.Value) error {
	switch field.Kind() {
	case reflect.Invalid:
		return decoder.Decode(new(skipped))
	case reflect.Struct:
		return e.decodeStruct(decoder, field)
	}
	// An MCP tool may use a field's name for another type, so a mismatch alone is no fault.
	err := decoder.Decode(field.Addr().Interface())
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); mismatch {
		return nil
	}
	return err
}

func fieldNamed(target reflect.Value, key string) reflect.Value {
	for i := range target.NumField() {
		if name := jsonName(target.Type().Field(i)); name != "" && name == key {
			return target.Field(i)
		}
	}
	return reflect.Value{}
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// skipped takes any value and keeps none of it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func (e *Event) missingField() string {
	switch {
	case e.Name == "":
		return "hook_event_name"
	case !e.Name.AboutTool():
		return ""
	}
	switch e.ToolName {
	case "":
		return "tool_name"
	case "Bash", "PowerShell":
		if e.ToolInput.Command == "" && !e.hasEmptyCommand() {
			return "tool_input.command"
		}
	case "Read", "Write", "Edit", "NotebookEdit":
		if e.ToolInput.File() == "" {
			return "file in its tool_input"
		}
	}
	return ""
}

func (e *Event) hasEmptyCommand() bool {
	var input struct {
		Command *string `json:"command"`
	}
	return json.Unmarshal(e.rawToolInput, &input) == nil && input.Command != nil
}
