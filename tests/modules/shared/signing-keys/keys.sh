# Makes NAME.asc, NAME.gpg and NAME.id in /srv/keys for three keys, and serves them on loopback.
mkdir -p /srv/keys
mkdir -m 700 /case/gnupg
for name in one two three; do
    gpg --homedir /case/gnupg --quiet --batch --passphrase '' --quick-generate-key $name ed25519 sign never
    gpg --homedir /case/gnupg --export $name >/srv/keys/$name.gpg
    gpg --homedir /case/gnupg --export --armor $name >/srv/keys/$name.asc
    gpg --homedir /case/gnupg --list-keys --with-colons $name | awk -F: '/^fpr/ { printf "%s", $10 }' >/srv/keys/$name.id
done

# It answers as a key server too, which asks for /pks/lookup with a query.
mkdir /srv/keys/pks
cp /srv/keys/three.asc /srv/keys/pks/lookup
echo 'nameserver 127.0.0.1' >/etc/resolv.conf
python3 -m http.server --bind 127.0.0.1 --directory /srv/keys 80 >/dev/null 2>&1 &
until ss -ltn | grep -q ':80 '; do sleep 0.1; done
