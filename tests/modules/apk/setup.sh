mkdir -p /etc/apk
touch /etc/apk/world installed index log
printf '%s\n' 'apple 1.0-r0' 'pear 1.0-r0' 'pie 1.0-r0 flour' 'flour 1.0-r0' >repository
echo 'mango 1.0-r0' >tropics
