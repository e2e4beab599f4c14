mkdir -p /case/data /case/share /dev/disk/by-uuid
ln -s ../../sdx1 /dev/disk/by-uuid/1111-AAAA
mount -t tmpfs -o size=1m,nr_inodes=100 /dev/sdx1 /case/data
mount -t tmpfs -o size=2m,nr_inodes=100 server:/export /case/share
printf '%s\n' '# a note' '' 'UUID=2222-BBBB /case/data ext4 defaults 0 2' 'LABEL=old /case/two\040words xfs ro' \
    '/dev/sdx2 none swap sw 0 0 # a note' '  /dev/sdx1	/case/data vfat noauto 1' >/etc/fstab
printf '%s\n' '/dev/sdx1 /case/data vfat noauto' 'too short' >malformed
