: >/run/calls
cp demo /etc/init.d/demo
printf '#!/bin/sh\necho no >&2\nexit 1\n' >/etc/init.d/broken
chmod +x /etc/init.d/broken
rm -f /usr/bin/systemctl
