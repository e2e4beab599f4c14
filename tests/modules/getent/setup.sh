printf '%s\n' '192.0.2.1 web web.example' '192.0.2.2 db' '192.0.2.1 mail' '192.0.2.1 www' >/etc/hosts
printf '%s\n' root:x:0: staff:x:50:ann,bob staff:x:51: >/etc/group
echo 'ann:x:1500:50:Ann Lee,,,:/home/ann:/bin/sh' >>/etc/passwd
echo 'ann:not-a-real-hash:19000:0:99999:7:::' >>/etc/shadow
