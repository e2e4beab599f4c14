mount -t tmpfs -o mode=755 tmpfs /etc/apt
(cd /etc/apt && mkdir apt.conf.d sources.list.d trusted.gpg.d)
mkdir /srv/keys
printf -- '-----BEGIN PGP PUBLIC KEY BLOCK-----\n\ntext\n-----END PGP PUBLIC KEY BLOCK-----\n' >/srv/keys/text
printf '\231binary\n' >/srv/keys/binary
python3 -m http.server --bind 127.0.0.1 --directory /srv/keys 8000 >/dev/null 2>&1 &
until ss -ltn | grep -q :8000; do sleep 0.1; done
