package secret

import "strings"

// flagValue matches the value of a command's flag: --token VALUE, or curl's -u USER:PASSWORD.
func (s *scanner) flagValue() (Match, bool) {
	if !startsWord(s.text, s.pos) || strings.HasSuffix(s.text[:s.pos], "-") {
		return Match{}, false
	}
	flag := base64URL.prefixOf(head(s.text[s.pos:], maxName))
	start := s.pos + len(flag)
	switch {
	case !strings.HasPrefix(flag, "--") && flag != "-u":
		return s.shortFlagValue()
	case !strings.HasPrefix(s.text[start:], " "):
	case flag == "-u" || flag == "--user":
		login := strings.TrimLeft(head(s.text[start:], maxName), " "+quotes)
		user := (base64URL | dot | symbol).prefixOf(login)
		if strings.HasPrefix(login[len(user):], ":") {
			return s.valueOf("password", start+strings.IndexByte(s.text[start:], ':')+1)
		}
	case isSecretName(flag):
		return s.valueOf(flag, start)
	}
	return Match{}, false
}

// passwordFlags are the short flags by which well-known programs take a password.
var passwordFlags = [...]struct{ program, flag string }{
	{"mysql", "-p"}, {"mariadb", "-p"}, // with no space, or else what follows is a database
	{" login ", "-p "}, {"sshpass ", "-p "}, {"mongo", "-p "}, {"redis-cli ", "-a "}, {"sqlcmd ", "-P "},
}

// shortFlagValue matches a password after one of passwordFlags.
func (s *scanner) shortFlagValue() (Match, bool) {
	for _, f := range passwordFlags {
		if !s.at(f.flag) || s.at(f.flag+" ") {
			continue
		}
		command := tail(s.text[s.floor:s.pos], 200)
		command = command[strings.LastIndexAny(command, ";|&\n")+1:]
		if strings.Contains(command, f.program) && !strings.Contains(command, " run ") { // there -p is a port
			return s.valueOf("password", s.pos+len(f.flag))
		}
	}
	return Match{}, false
}
