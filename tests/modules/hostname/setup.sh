echo old >/etc/hostname
echo '127.0.1.1 web.example.org web' >>/etc/hosts
mkdir -p /etc/sysconfig /etc/conf.d
printf 'NETWORKING=yes\nHOSTNAME=old\n' >/etc/sysconfig/network
printf '# The name\nhostname="old"\n' >/etc/conf.d/hostname
