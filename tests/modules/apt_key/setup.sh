mount -t tmpfs -o mode=755 tmpfs /etc/apt
(cd /etc/apt && mkdir apt.conf.d sources.list.d trusted.gpg.d)
# shellcheck source=tests/modules/shared/signing-keys/keys.sh
. ./keys.sh
