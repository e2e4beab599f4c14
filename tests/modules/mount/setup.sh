mkdir -p /srv/m /srv/disk
/usr/bin/mount -t tmpfs disk /srv/disk
mkdir -p /srv/disk/source/inner
printf '# static\n\nUUID=1234\t/  ext4  errors=remount-ro 0 1\n/swap.a none swap sw 0 0\nshort /srv/short tmpfs defaults\nserver:/x /srv/nfs nfs ro 0 0 # note\n' >/etc/fstab
