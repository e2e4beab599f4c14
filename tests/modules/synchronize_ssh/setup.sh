mkdir -p /case/files/site/inner /srv/out /run/sshd /root/.ssh
echo one >/case/files/site/one
echo two >/case/files/site/inner/two.tmp
ln -s one /case/files/site/link
chmod 750 /case/files/site/one

useradd -m -p '*' -s /bin/sh deploy
echo 'deploy ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/deploy
ssh-keygen -q -t ed25519 -N '' -f /case/key
ssh-keygen -q -t ed25519 -N '' -f /case/host_key
cp /case/key.pub /etc/ssh/case_keys
printf 'KexAlgorithms curve25519-sha256\n' >/root/.ssh/config
/usr/sbin/sshd -f /dev/null -h /case/host_key -p 2222 -o ListenAddress=127.0.0.1 \
    -o AuthorizedKeysFile=/etc/ssh/case_keys -o StrictModes=no -o 'Subsystem=sftp internal-sftp'
until ss -ltn | grep -q :2222; do sleep 0.05; done
echo "[target]:2222 $(cat /case/host_key.pub)" >/root/.ssh/known_hosts
