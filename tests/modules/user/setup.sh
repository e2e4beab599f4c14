groupadd -g 4001 ops
groupadd -g 4002 web
groupadd -g 4003 mailers
mkdir -p /case/skeleton/.config
echo hello >/case/skeleton/.config/greeting
ln -s /etc/hostname /case/skeleton/name
printf 'UMASK 022\nHOME_MODE 0750\nUSERGROUPS_ENAB yes\nUID_MIN 4100\nGID_MIN 4100\nPASS_MAX_DAYS 99999\n' >/etc/login.defs
printf 'SHELL=/bin/sh\n' >/etc/default/useradd
rm -r /etc/skel
mkdir /etc/skel
echo '# profile' >/etc/skel/.profile
