mkdir /case/etc
printf '# kept\n  ; and this  \n\nnet.ipv4.ip_default_ttl = 70\n net.ipv4.tcp_fin_timeout\t=  40\nnet.ipv4.ip_default_ttl=71\n' >/etc/sysctl.conf
/usr/sbin/sysctl -q net.ipv4.ip_forward=0 net.ipv4.tcp_fin_timeout=60 net.ipv4.ip_default_ttl=64
