# Runs a command in a throwaway copy of this machine, as process 1 of new namespaces, with loopback
# as its only network. $1 is an empty folder, $2 a folder to copy to /case, $3 the folder of the
# executable, $4 a cache that outlasts it, and the rest the command. It prints /case/results.json.
set -eu
PATH=/usr/sbin:/usr/bin:/sbin:/bin

# shellcheck source=tests/src/overlay.sh
. "$(dirname "$0")/../../src/overlay.sh"
cp -R "$2" root/case
mkdir -p "$4"
mount --mkdir --bind -o ro "$3" "root$3"
mount --mkdir --bind "$4" "root$4"
shift 4

# The kernel is the real machine's, but for its network settings.
mount --bind -o ro root/proc/sys root/proc/sys
mount --bind /proc/sys/net root/proc/sys/net
mount -o remount,bind,rw root/proc/sys/net
mount -t sysfs -o ro sysfs root/sys
ip link set lo up

cd root
pivot_root . .
umount --lazy .
cd /case
umask 022
export PATH=/case/bin:$PATH HOME=/root USER=root LOGNAME=root SHELL=/bin/sh LC_ALL=C.UTF-8
# shellcheck disable=SC2016 # The inner shell expands it.
exec setpriv --bounding-set -sys_time,-sys_module,-sys_boot,-sys_rawio \
    sh -ec '{ [ ! -e setup.sh ] || sh -eu setup.sh; "$@"; } >&2; cat results.json' sh "$@"
