mount -t tmpfs -o mode=755 tmpfs /etc/apt
(cd /etc/apt && mkdir apt.conf.d sources.list.d trusted.gpg.d)
# shellcheck source=tests/modules/shared/signing-keys/keys.sh
. ./keys.sh

# Launchpad's and the key server's names lead to stand-ins on loopback.
echo '127.0.0.1 localhost api.launchpad.net launchpad.net keyserver.ubuntu.com' >/etc/hosts
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in -keyout server.key -out server.pem \
    -addext subjectAltName=DNS:api.launchpad.net,DNS:launchpad.net -addext basicConstraints=critical,CA:FALSE 2>/dev/null
cp server.pem /etc/ssl/certs/ca-certificates.crt
python3 launchpad.py >/dev/null 2>&1 &
until ss -ltn | grep -q :443; do sleep 0.1; done
