package stores

import (
	"testing"

	"github.com/rba/rba/sdk/shell"
)

func TestWhatStoresPrint(t *testing.T) {
	for want, lines := range map[Output][]string{
		Bare: {
			"gopass show -o db", "pass otp github", "bw get password github", "lpass show --password db",
			"op --account acme read op://a/b/credential", "op item get db --format json",
			"security find-internet-password -gs github.com", "secret-tool lookup service npm",
			"vault read -field token auth/x", "aws --region=eu-west-1 ecr get-login-password",
			"aws ssm get-parameters-by-path --path /a --with-decryption", "aws configure get aws_secret_access_key",
			"kubectl get secret/db -ojsonpath={.data}", "kubectl get secrets db --template={{.data.key}}",
			"gh auth status -t", "git credential fill", "doppler secrets -p app", "doppler run -- printenv API_KEY",
			"gpg --batch -d notes.gpg", "pulumi stack output --show-secrets", "bin/rails credentials:show",
		},
		Named: {"vault kv get -mount=secret db", "kubectl -n prod get secret db -o yaml"},
		NoSecret: {
			"pass", "pass insert db", "pass git log", "op read --help", "op read -o key.pem op://a/b/key",
			"op item get db --fields label=username", "vault kv get -field=host secret/db", "vault kv put secret/a b=-",
			"aws ssm get-parameters-by-path --path /a --with-decryption --query Parameters[].Name",
			"aws configure get region", "aws s3 ls ssm get-parameter --with-decryption", "aws ecr help",
			"kubectl get secrets -o jsonpath={.items[*].metadata.name}", "kubectl get pods -o yaml",
			"gh pr create --title auth token", "git commit -m credential fill", "doppler secrets --only-names",
			"doppler secrets set A=1", "doppler run -- printenv NODE_VERSION", "printenv API_KEY",
			"gpg --verify a.sig", "gpg -d -o a a.gpg", "sops -e -i a.yaml", "heroku config:get LOG_LEVEL",
		},
	} {
		for _, line := range lines {
			script, err := shell.Parse(line, shell.Start{Dir: "/app"})
			if err != nil {
				t.Fatal(err)
			}
			if got := OutputOf(script.Commands[len(script.Commands)-1]); got != want {
				t.Errorf("%s: got %d, want %d", line, got, want)
			}
		}
	}
}
