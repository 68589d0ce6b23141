package install

func hasMarkers([]byte) bool { return false }
