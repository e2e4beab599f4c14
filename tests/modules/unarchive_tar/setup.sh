# shellcheck source=tests/modules/shared/archive-tree/tree.sh
. ./tree.sh
ln tree/app/bin/run tree/app/bin/same
touch -r tree/app tree/app/bin
tar --sort=name --owner=daemon --group=daemon -C tree -czf app.tgz app
tar --sort=name -C tree/app -cf dot.tar .
tar -C tree -cf bare.tar app/conf/main.conf
mkdir out
