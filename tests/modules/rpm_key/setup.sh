# Makes two keys, one with a subkey, and serves them.
export GNUPGHOME=/case/gnupg
mkdir -m 700 "$GNUPGHOME" keys
for name in alice bob; do
    gpg --quiet --batch --passphrase '' --quick-generate-key "$name" ed25519 sign never
    gpg --with-colons --list-keys "$name" | awk -F: '$1 == "fpr" { print $10 }' >"keys/$name.fingerprint"
done
gpg --quiet --batch --passphrase '' --quick-add-key "$(cat keys/bob.fingerprint)" ed25519 sign never
gpg --with-colons --list-keys bob | awk -F: '$1 == "fpr" { last = $10 } END { print last }' >keys/subkey.fingerprint
gpg --armor --export alice >keys/alice.asc
gpg --armor --export bob >keys/bob.asc
cat keys/alice.asc keys/bob.asc >keys/both.asc
echo 'no key' >keys/text
rpm --initdb

python3 -m http.server --bind 127.0.0.1 --directory keys 8000 >/dev/null 2>&1 &
until ss -Hltn 'sport = 8000' | grep -q .; do sleep 0.05; done
