inspect: readlink /etc/localtime; grep -s '' /etc/timezone /etc/default/rcS /etc/sysconfig/clock /etc/adjtime /run/local-rtc
steps:
  - name: takes another name of the same zone as no change
    task: {community.general.timezone: {name: UTC}}
  - name: sets the zone on Debian
    task: {community.general.timezone: {name: Asia/Tokyo}}
  - name: sets the hardware clock's mode
    task: {community.general.timezone: {hwclock: local}}
  - name: refuses an unknown zone
    task: {community.general.timezone: {name: No/Where}}
    fails: [msg]
  - name: sets both through systemd
    prepare: mkdir -p /run/systemd/system
    task: {community.general.timezone: {name: Europe/Oslo, rtc: local}}
  - name: sets the zone on Red Hat
    prepare: rmdir /run/systemd/system; rm /usr/sbin/dpkg-reconfigure
    task: {community.general.timezone: {name: Europe/Rome}}
