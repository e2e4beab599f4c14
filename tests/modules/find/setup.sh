mkdir -p in/sub/deep in/.hidden
printf 'first\r\nkey = 1\r\n' >in/a.conf
printf 'caf\351\n' >in/sub/latin.txt
printf '\304\343\272\303\n' >in/sub/deep/chinese.txt
echo secret >in/.hidden/b.conf
echo dot >in/.dot.conf
{ yes filler | head -n 200000 && echo needle; } >in/large.log
ln -s sub in/link
touch -d 2001-01-01 in/a.conf
chmod 600 in/a.conf
