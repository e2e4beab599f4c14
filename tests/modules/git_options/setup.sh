# shellcheck source=tests/modules/shared/git-origin/origin.sh
. ./origin.sh
gpg -q --batch --passphrase '' --quick-generate-key 'Author <author@example.org>' ed25519 sign never
git clone -q origin signed
git -C signed commit -qS --allow-empty -m signed
git -C signed tag -sm signed v3
