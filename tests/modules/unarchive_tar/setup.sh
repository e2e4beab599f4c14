mkdir -p tree/app/bin tree/app/conf
echo run >tree/app/bin/run
echo a=1 >tree/app/conf/main.conf
echo note >"tree/app/é [1].txt"
ln -s bin/run tree/app/start
chmod 775 tree/app/bin/run
chmod 640 tree/app/conf/main.conf
find tree -exec touch -h -d "2020-01-02 03:04:06" {} +
ln tree/app/bin/run tree/app/bin/same
touch -r tree/app tree/app/bin
tar --sort=name --owner=daemon --group=daemon -C tree -czf app.tgz app
tar --sort=name -C tree/app -cf dot.tar .
tar -C tree -cf bare.tar app/conf/main.conf
mkdir out
