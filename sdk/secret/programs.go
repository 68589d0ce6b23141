package secret

// usages says how programs take a password or another secret on their command line.
//
//nolint:misspell // Mosquitto is a broker's name
var usages = []usage{
	// Databases and queues.
	{
		commands: []string{
			"mysql", "mysqldump", "mysqladmin", "mysqlimport", "mysqlcheck", "mysqlshow", "mysqlpump", "mysqlbinlog",
			"mysqlsh", "mysqlslap", "mariadb", "mariadb-dump", "mariadb-admin", "mariadb-check", "mariadb-import",
		},
		attached: []string{"-p"}, // after a space comes the database
	},
	{commands: []string{"mysqladmin", "mariadb-admin"}, after: []string{"password"}},
	{
		commands: []string{
			"mongo", "mongosh", "mongodump", "mongorestore", "mongoexport", "mongoimport", "mongostat", "mongotop",
			"mongofiles", "cqlsh", "cypher-shell", "mycli", "mydumper", "myloader", "beeline", "rabbitmqadmin",
			"couchbase-cli", "cbq", "influx setup", "influx user",
		},
		after: []string{"-p"},
	},
	{commands: []string{"influx write", "influx query", "influx config", "influx bucket"}, after: []string{"-t"}},
	{commands: []string{"nodetool"}, after: []string{"-pw"}},
	{commands: []string{"redis-cli", "valkey-cli", "keydb-cli", "redis-benchmark"}, after: []string{"-a"}},
	{commands: []string{"redis-cli", "valkey-cli"}, after: []string{"auth", "requirepass", "masterauth"}},
	{commands: []string{"redis-cli auth", "valkey-cli auth"}, operand: 2}, // after a user's name
	{commands: []string{"redis-cli acl setuser", "valkey-cli acl setuser"}, attached: []string{">"}},
	{
		commands: []string{"sqlcmd", "bcp", "osql", "isql", "tsql", "mssql-cli"},
		after:    []string{"-P"},
		attached: []string{"-P"},
	},
	{commands: []string{"mosquitto_pub", "mosquitto_sub"}, after: []string{"-P"}},
	{commands: []string{"sqlplus", "expdp", "impdp", "sqlldr"}, operand: 1, login: "/"},
	{commands: []string{"db2 connect"}, after: []string{"using"}},
	{
		commands: []string{"rabbitmqctl add_user", "rabbitmqctl change_password", "rabbitmqctl authenticate_user"},
		operand:  2,
	},
	{commands: []string{"neo4j-admin set-initial-password"}, operand: 1},
	{commands: []string{"grafana-cli reset-admin-password", "grafana reset-admin-password"}, operand: 1},
	{commands: []string{"etcdctl"}, after: []string{"--user"}, login: ":"},

	// Clients of the network.
	{
		commands: []string{"curl"},
		after:    []string{"-u", "--user", "-U", "--proxy-user"},
		attached: []string{"-u"},
		login:    ":",
	},
	{commands: []string{"curl"}, after: []string{"--oauth2-bearer"}},
	{commands: []string{"curl"}, after: []string{"-b", "--cookie"}, login: "="},
	{commands: []string{"http", "https", "xh"}, after: []string{"-a", "--auth"}, login: ":"},
	{commands: []string{"ab"}, after: []string{"-A", "-P"}, login: ":"},
	{commands: []string{"ngrok"}, after: []string{"authtoken", "add-authtoken", "add-api-key"}},
	{commands: []string{"lftp"}, after: []string{"-u"}, login: ","},
	{
		commands: []string{"smbclient", "rpcclient", "smbget", "smbcacls", "net ads", "net rpc"},
		after:    []string{"-U", "--user"},
		login:    "%",
	},
	{commands: []string{"sshpass"}, after: []string{"-p"}, attached: []string{"-p"}, ownFlagsOnly: true},
	{commands: []string{"plink", "pscp", "psftp", "putty"}, after: []string{"-pw"}},
	{commands: []string{"ncftp", "ncftpget", "ncftpput", "rdesktop", "psexec", "evil-winrm"}, after: []string{"-p"}},
	{commands: []string{"xfreerdp", "xfreerdp3"}, attached: []string{"/p:"}},
	{
		commands: []string{"ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami", "ldappasswd", "ldapmodrdn"},
		after:    []string{"-w"},
	},
	{commands: []string{"ldappasswd"}, after: []string{"-a", "-s"}},
	{commands: []string{"ipmitool"}, after: []string{"-P"}},
	{commands: []string{"snmpwalk", "snmpget", "snmpset", "snmpbulkwalk"}, after: []string{"-c", "-A", "-X"}},
	{commands: []string{"swaks"}, after: []string{"-ap"}},
	{commands: []string{"nmcli"}, after: []string{"password", "wifi-sec.psk", "802-11-wireless-security.psk"}},
	{commands: []string{"wpa_passphrase"}, operand: 2},
	{commands: []string{"networksetup -setairportnetwork"}, operand: 3},

	// Logins.
	{
		commands: []string{
			"docker login", "podman login", "buildah login", "skopeo login", "nerdctl login", "oras login",
			"crane login", "cosign login", "helm login", "oc login", "cf login", "ibmcloud login", "fly login",
			"az login", "az sql", "az postgres", "az mysql", "az mariadb",
		},
		after: []string{"-p"},
	},
	{commands: []string{"login"}, input: true}, // of any program, as with --password-stdin
	{
		commands: []string{"vault login", "bao login", "cargo login", "bw unlock"},
		operand:  1,
		valued:   []string{"--registry"},
	},
	{commands: []string{"vault operator unseal"}, operand: 1},
	{commands: []string{"bw login", "cf auth"}, operand: 2},
	{commands: []string{"twine upload", "poetry publish", "uv publish"}, after: []string{"-p"}},
	{commands: []string{"nuget push"}, after: []string{"-k"}},
	{commands: []string{"nuget add source", "nuget update source"}, after: []string{"-p"}},
	{commands: []string{"mc alias set"}, operand: 4},
	{commands: []string{"poetry config", "composer config"}, needs: []string{"http-basic."}, operand: 3},
	{
		commands: []string{"poetry config", "composer config"},
		needs:    []string{"pypi-token.", "github-oauth.", "gitlab-token.", "gitlab-oauth.", "bearer."},
		operand:  2,
	},
	{commands: []string{"bundle config set", "bundle config"}, operand: 2, login: ":"},

	// Accounts.
	{commands: []string{"sudo"}, input: true, needs: []string{"-S", "--stdin"}},
	{commands: []string{"passwd", "smbpasswd", "kinit", "vncpasswd", "cryptsetup"}, input: true},
	{commands: []string{"chpasswd"}, input: true, login: ":"},
	{commands: []string{"useradd", "usermod"}, after: []string{"-p"}},
	{commands: []string{"htpasswd", "mosquitto_passwd"}, needs: []string{"-b"}, operand: 3, valued: []string{"-C"}},
	{commands: []string{"htpasswd"}, needs: []string{"-n"}, operand: 2, valued: []string{"-C"}},
	{commands: []string{"htpasswd"}, needs: []string{"-i"}, input: true},
	{commands: []string{"openssl passwd", "mkpasswd"}, operand: 1, valued: []string{"-salt", "-in", "-m", "-S"}},
	{commands: []string{"slappasswd"}, after: []string{"-s"}},
	{commands: []string{"caddy hash-password"}, after: []string{"--plaintext", "-p"}},
	{commands: []string{"net user"}, operand: 2},
	{commands: []string{"net use"}, operand: 3},
	{commands: []string{"dscl -passwd"}, operand: 2},
	{commands: []string{"ConvertTo-SecureString"}, operand: 1},

	// Keys and archives.
	{commands: []string{"ssh-keygen"}, after: []string{"-N", "-P"}},
	{commands: []string{"openssl"}, after: []string{"-k", "-K"}},
	{commands: []string{"keytool"}, after: []string{"-new"}},
	{commands: []string{"gpg"}, input: true, needs: []string{"--passphrase-fd"}},
	{commands: []string{"signtool"}, after: []string{"/p"}},
	{commands: []string{"certutil"}, after: []string{"-p"}},
	{commands: []string{"zip", "unzip"}, after: []string{"-P"}},
	{commands: []string{"7z", "7za", "7zr", "7zz", "rar", "unrar"}, attached: []string{"-p", "-hp"}},
	{commands: []string{"pdftk"}, after: []string{"input_pw", "owner_pw", "user_pw"}},
	{commands: []string{"qpdf --encrypt"}, operand: 1},
	{commands: []string{"qpdf --encrypt"}, operand: 2},
	{commands: []string{"pdftotext", "pdfinfo", "pdffonts", "pdftoppm", "pdfimages"}, after: []string{"-upw", "-opw"}},
	{commands: []string{"security add-generic-password", "security add-internet-password"}, after: []string{"-w"}},
	{commands: []string{"security unlock-keychain", "security create-keychain"}, after: []string{"-p"}},
	{commands: []string{"security import"}, after: []string{"-P"}},
	{commands: []string{"security set-key-partition-list"}, after: []string{"-k"}},

	// Stores of secrets.
	{commands: []string{"gh secret set"}, after: []string{"-b", "--body"}, attached: []string{"-b"}, input: true},
	{commands: []string{"glab variable set"}, after: []string{"-v", "--value"}, operand: 2, input: true},
	{commands: []string{"aws secretsmanager"}, after: []string{"--secret-string", "--secret-binary"}},
	{commands: []string{"aws ssm put-parameter", "az keyvault secret set"}, after: []string{"--value"}},
	{commands: []string{"kubectl create secret", "oc create secret"}, after: []string{"--from-literal"}, login: "="},
	{
		commands: []string{
			"vault kv put", "vault kv patch", "bao kv put", "fly secrets set", "flyctl secrets set",
			"doppler secrets set", "supabase secrets set", "infisical secrets set", "modal secret create",
		},
		pairs: true,
	},
	{commands: []string{"doppler secrets set", "dotnet user-secrets set", "sst secret set"}, operand: 2},
	{commands: []string{"pulumi config set"}, needs: []string{"--secret"}, operand: 2},
	{commands: []string{"netlify env:set"}, operand: 2},
	{commands: []string{"chamber write"}, operand: 3},
	{
		commands: []string{"ansible-vault encrypt_string"},
		operand:  1,
		valued:   []string{"--vault-password-file", "--vault-id", "--name"},
		input:    true,
	},
	{
		commands: []string{
			"docker secret create", "podman secret create", "gcloud secrets", "wrangler secret put", "vercel env add",
			"pass insert", "gopass insert", "secret-tool store", "firebase functions:secrets:set",
		},
		input: true,
	},
}

// otherUsesOfP are the programs whose -p is no password, though it stands beside a user's name.
var otherUsesOfP = []string{"mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "journalctl", "diff"}

// nameSchemes are followed by NAME@VERSION or an address, which looks like a password before a host.
var nameSchemes = []string{
	"npm", "jsr", "pypi", "github", "gitlab", "workspace", "patch", "mailto", "group", "serviceAccount",
}
