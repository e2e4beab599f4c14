ln -sf /usr/share/zoneinfo/Etc/UTC /etc/localtime
echo Etc/UTC >/etc/timezone
echo no >/run/local-rtc
rm -f /etc/adjtime /etc/default/rcS /usr/sbin/hwclock
mkdir -p /etc/sysconfig
