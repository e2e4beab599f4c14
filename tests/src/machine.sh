# Builds a throwaway copy of this machine in the empty folder $1, with no Python, and users who may
# log in with the key $2. It runs as process 1 of new namespaces, and prints its process id as seen
# from outside. When its stdin closes, all that ran in the machine ends and all it wrote is dropped.
set -eu
PATH=/usr/sbin:/usr/bin:/sbin:/bin
read -r pid _ </proc/self/stat

# shellcheck source=tests/src/overlay.sh
. "$(dirname "$0")/overlay.sh"
for folder in root home; do mount -t tmpfs -o mode=755 tmpfs root/$folder; done

chroot root sh -eus "$2" >&2 <<'END'
rm -f /usr/bin/python* /usr/local/bin/python*

# `deploy` has a login shell whose syntax isn't sh's, where one is installed, and a noisy one.
useradd --create-home --shell "$(command -v tcsh || command -v bash)" deploy
echo 'printf "Welcome, with no line end"' | tee /home/deploy/.cshrc >/home/deploy/.bashrc
useradd --create-home --shell /bin/sh careful
useradd --create-home --shell /bin/sh guest
chmod 700 /home/*
for user in deploy careful guest; do echo "$user:open sesame"; done | chpasswd
cat >/etc/sudoers <<'SUDOERS'
Defaults env_reset, use_pty, !syslog, logfile=/run/sudo.log
Defaults secure_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
deploy ALL=(ALL) NOPASSWD: ALL
careful ALL=(ALL) ALL
SUDOERS

mkdir /run/sshd
ssh-keygen -q -t ed25519 -N '' -f /run/host_key
echo "$1" >/run/authorized_keys
echo 'Authorised use only.' >/run/banner
cat >/run/sshd_config <<'SSHD'
HostKey /run/host_key
AuthorizedKeysFile /run/authorized_keys
Banner /run/banner
KexAlgorithms curve25519-sha256
UsePAM no
SSHD
END

echo "$pid"
cat >/dev/null
