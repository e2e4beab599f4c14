: >/run/calls
cp demo /etc/init.d/demo
printf '#!/bin/sh\necho no >&2\nexit 1\n' >/etc/init.d/broken
chmod +x /etc/init.d/broken
ln -sf /lib/systemd/systemd /sbin/init
printf '[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target\n' >/lib/systemd/system/web.service
