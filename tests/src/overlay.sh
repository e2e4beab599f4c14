# Sourced. Mounts a throwaway copy of this machine at root/ in the empty folder $1, and goes to that folder.
mount -t tmpfs tmpfs "$1"
cd "$1" || exit
mkdir -m 755 upper work root
mount -t overlay overlay -o "lowerdir=/,upperdir=$1/upper,workdir=$1/work" root
mount -t proc proc root/proc
for folder in dev run; do mount -t tmpfs -o mode=755 tmpfs root/$folder; done
for folder in tmp var/tmp; do mount -t tmpfs -o mode=1777 tmpfs root/$folder; done
cp -a /dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty /dev/fd /dev/std* root/dev
mkdir root/dev/pts
mkdir -m 1777 root/dev/shm root/run/lock
mount -t devpts -o newinstance,ptmxmode=666 devpts root/dev/pts
ln -s pts/ptmx root/dev/ptmx
hostname target
echo '127.0.0.1 localhost target' >root/etc/hosts
