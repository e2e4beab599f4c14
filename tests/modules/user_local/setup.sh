groupadd -g 4001 ops
groupadd -g 4002 web
groupadd -g 4003 mailers
printf 'USERGROUPS_ENAB yes\nPASS_MAX_DAYS 99999\n' >/etc/login.defs
printf 'SHELL=/bin/sh\n' >/etc/default/useradd
