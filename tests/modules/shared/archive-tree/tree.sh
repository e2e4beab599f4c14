# $NOTE names a file, for archivers that spell names in their own way.
mkdir -p tree/app/bin tree/app/conf
echo run >tree/app/bin/run
echo a=1 >tree/app/conf/main.conf
echo note >"tree/app/${NOTE:-é} [1].txt"
ln -s bin/run tree/app/start
chmod 775 tree/app/bin/run
chmod 640 tree/app/conf/main.conf
find tree -exec touch -h -d "2020-01-02 03:04:06" {} +
