# The root gets a /proc of links, with a list of modules that the stand-in can write.
mount --mkdir --rbind /proc /run/proc
mount -t tmpfs tmpfs /proc
ln -s /run/proc/* /proc
rm -f /proc/modules
touch /proc/modules /run/calls

mkdir -p "/lib/modules/$(uname -r)" /etc/modules-load.d /etc/modprobe.d
echo kernel/net/inside.ko >"/lib/modules/$(uname -r)/modules.builtin"
rm -f /etc/modules-load.d/* /etc/modprobe.d/*
