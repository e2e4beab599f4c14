hostname web1
echo '192.0.2.1 web1.example.org web1' >/etc/hosts
rm -f /etc/resolv.conf /etc/ssh/ssh_host_*
printf '%s\n' '# a note' 'nameserver 192.0.2.53' 'search a.example b.example' 'nameserver ::1' \
    'options ndots:2 rotate' 'domain example.org' >/etc/resolv.conf
mkdir -p /etc/ssh /etc/ansible/facts.d /run/systemd/system
echo 'ssh-ed25519 AAAA root@web1' >/etc/ssh/ssh_host_ed25519_key.pub
echo 'ro console=tty0 console=ttyS0 quiet name="a b"' >cmdline
mount --bind cmdline /proc/cmdline

cd /etc/ansible/facts.d || exit
echo '{"roles": ["web"], "in-use": null}' >json.fact
printf '[Site]\r\nName = a=b\r\n\r\n\tmore\r\n; a note\r\nshare: 5%%%%\r\nboth = %%(share)s of %%(all)s\r\n' >ini.fact
printf '[DEFAULT]\nall = 20\n' >>ini.fact
printf '[s]\nshare = 5%% of it\n' >percent.fact
printf '[s]\na = %%(missing)s\n' >unknown.fact
printf '[s]\na = %%(a)s\n' >circular.fact
printf '[s]\na = 1\nA = 2\n' >repeated.fact
echo 'no = section' >headless.fact
printf '#!/bin/sh\necho 42\n' >program.fact
printf '#!/bin/sh\necho broken >&2\nexit 3\n' >failing.fact
chmod +x program.fact failing.fact
ln -s nowhere dangling.fact
touch empty.fact other.txt
