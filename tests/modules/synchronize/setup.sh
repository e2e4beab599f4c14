mkdir -p /case/files/site/inner /srv/out
echo one >/case/files/site/one
echo two >/case/files/site/inner/two.tmp
ln -s one /case/files/site/link
chmod 750 /case/files/site/one
