mount -t tmpfs -o mode=755 tmpfs /var/cache/debconf
