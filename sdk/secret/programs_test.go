package secret

import (
	"os"
	"strings"
	"testing"
)

// Each command has its password between « and ».
var commandsWithPasswords = []string{
	`mysql -e "CREATE USER app IDENTIFIED BY '«letmein»'"`,
	`mysql -e 'ALTER USER a@b IDENTIFIED WITH caching_sha2_password BY "«let me in»"'`,
	`mysql -e 'CREATE USER a IDENTIFIED BY '\''«letmein»'\'''`,
	`psql -c "ALTER ROLE app WITH ENCRYPTED PASSWORD '«letmein»'"`,
	"keytool -list -keystore a.jks -storepass «letmein» -keypass «letmein»",
	"gh secret set DB --body «letmein»", "gh secret set DB -b'«let me in»' --repo a/b",
	"gh secret set DB --body=«letmein»",
	"echo -n «letmein» | gh secret set DB", "gh secret set DB <<< '«letmein»'",
	`ssh db "sudo mysqldump -uroot -p«letmein» shop"`, "docker exec db /usr/bin/mysql -p'«let;me»' shop",
	"sshpass -p «letmein» ssh -p 2222 a", "sqlcmd -Q \"a; b\" \\\n  -P «letmein»",
	"htpasswd -cb .htpasswd me «letmein»", "htpasswd -nbB me «letmein»", "echo 'me:«letmein»' | sudo chpasswd",
	"chpasswd <<EOF\nme:«letmein»\nEOF", "printf '%s' «letmein» | sudo -S true",
	"openssl enc -pass «pass:letmein»",
	"kubectl -n a create secret generic db --from-literal=url=«letmein»", "vault kv put secret/a db=«letmein»",
	"anytool sync -u me -p «letmein»", "anytool /u me /p «letmein»", "anytool --auth me:«letmein»",
	"migrate -dsn 'app:«letmein»@tcp(db)/shop'",
	"smbclient //a/b -U me%«letmein»", "redis-cli AUTH «letmein»", "redis-cli config set requirepass «letmein»",
}

var commandsWithout = []string{
	"ssh -p 2222 a", "mysql -p shop", "docker run -p 3306:3306 mysql", "gh pr create --body 'a fix'",
	`gh secret set DB --body "$DB"`, "gh secret set DB < db.txt", "echo hello | sudo tee a",
	"pg_dump --no-password shop",
	"journalctl -u app -p err", "psql -U app -p 5432", "docker pull node:22@sha256:{H64}", "deno run npm:cowsay@latest",
	"npm i a@npm:b@1.2.0", "git show HEAD:a@{1}", "scp a me@host:b", "sudo -u app mkdir -p logs",
	"gcloud projects add-iam-policy-binding shop --member user:me@acme.io",
	"vault kv put secret/a db=@db.json", "git log --author me -p", "psql -c 'SELECT 1 ORDER BY \"a\"'",
}

func TestPasswordsOfCommandsAreMaskedInLogs(t *testing.T) {
	wantMasked(t, MaskForLog, commandsWithPasswords)
	wantMasked(t, MaskForLog, commandsWithout)
}

// The files have one command a line, with "Tulip" in each password. They are data, and model-labelled.
func TestEverydayCommands(t *testing.T) {
	for line := range strings.Lines(read(t, "../../testdata/secrets/with-passwords.txt")) {
		if got := MaskForLog(line); strings.Contains(got, "Tulip") {
			t.Errorf("the password is kept: %s", got)
		}
	}
	for line := range strings.Lines(read(t, "../../testdata/secrets/without-passwords.txt")) {
		if got := MaskForLog(line); got != line {
			t.Errorf("%sis logged as %s", line, got)
		}
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
