mkdir -p /tmp/t/folder/inner
touch /tmp/t/file /tmp/t/folder/inner/deep
ln -s file /tmp/t/link
