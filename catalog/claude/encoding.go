package claude

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// utf16Mark starts the files that Windows PowerShell's > and Notepad's "Unicode" write. The client
// reads settings in that encoding, and in no other but UTF-8.
var utf16Mark = []byte{0xFF, 0xFE}

// SettingsText returns the bytes of a settings file as the UTF-8 text that the client reads in them.
func SettingsText(data []byte) []byte {
	if !bytes.HasPrefix(data, utf16Mark) {
		return data
	}
	units := make([]uint16, len(data)/2)
	_, _ = binary.Decode(data, binary.LittleEndian, units) // there are bytes for every unit
	return []byte(string(utf16.Decode(units)))
}

// SettingsBytes undoes [SettingsText] for an edited text, so that the file keeps its original's encoding.
func SettingsBytes(text, original []byte) []byte {
	if !bytes.HasPrefix(original, utf16Mark) {
		return text
	}
	units := utf16.Encode(bytes.Runes(bytes.TrimPrefix(text, []byte("\ufeff"))))
	data, _ := binary.Append(bytes.Clone(utf16Mark), binary.LittleEndian, units) // units have a fixed size
	return data
}

// IsBlank holds for a settings text with nothing in it, which the client takes for no settings.
func IsBlank(text []byte) bool {
	return len(bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))) == 0
}
