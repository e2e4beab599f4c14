inspect: |
  cd /case; cat calls 2>/dev/null; rm -f calls
  for file in /etc/sysctl.conf etc/*.conf; do [ ! -e "$file" ] || { stat -c '%n %F %a' "$file"; cat "$file"; }; done
  cd /proc/sys/net/ipv4; cat ip_forward ip_default_ttl tcp_fin_timeout ip_local_port_range | xargs
steps:
  - name: leaves an untidy file alone if the last value is right
    task: {sysctl: {name: net.ipv4.ip_default_ttl, value: 71, reload: false}}
  - name: reloads when only the kernel differs
    task: {sysctl: {name: net.ipv4.ip_default_ttl, value: 71}}
  - name: adds a key and tidies the file
    task: {ansible.posix.sysctl: {name: net.ipv4.ip_forward, value: true}}
  - name: changes a value without reloading
    task: {sysctl: {key: net.ipv4.tcp_fin_timeout, val: ' 30 ', reload: false}}
  - name: sets the kernel's value
    task: {sysctl: {name: net.ipv4.tcp_fin_timeout, value: '30', reload: false, sysctl_set: true}}
  - name: removes a key
    task: {sysctl: {name: net.ipv4.tcp_fin_timeout, state: absent}}
  - name: removes a key with sysctl_set
    task: {sysctl: {name: net.ipv4.ip_default_ttl, value: 80, state: absent, sysctl_set: true}}
  - name: makes a file, for a value of several words
    prepare: rm /etc/sysctl.conf
    task: {sysctl: {name: net.ipv4.ip_local_port_range, value: 2000  3000, sysctl_file: /case/etc/a.conf, sysctl_set: true}}
  - name: reads off as 0, and writes through a link
    prepare: chmod 600 etc/a.conf; ln -s a.conf etc/link.conf
    task: {sysctl: {name: net.ipv4.ip_forward, value: 'off', sysctl_file: /case/etc/link.conf}}
  - name: ignores an unknown key
    prepare: rm etc/*
    task: {sysctl: {name: net.no.such, value: 1, sysctl_file: /case/etc/b.conf, ignoreerrors: true}}
  - name: ignores an unknown key with sysctl_set
    task: {sysctl: {name: net.no.other, value: 1, sysctl_file: /case/etc/b.conf, ignoreerrors: true, sysctl_set: true}}
  - name: fails to reload an unknown key
    prepare: rm etc/*
    task: {sysctl: {name: net.no.such, value: 1, sysctl_file: /case/etc/b.conf}}
    fails: [msg]
  - name: fails to set an unknown key
    task: {sysctl: {name: net.no.other, value: 1, sysctl_file: /case/etc/c.conf, sysctl_set: true}}
    fails: [msg]
  - name: fails to set a bad value
    task: {sysctl: {name: net.ipv4.ip_default_ttl, value: many words, sysctl_file: /case/etc/c.conf, sysctl_set: true}}
    fails: [msg]
  - name: needs a value
    task: {sysctl: {name: net.ipv4.ip_forward}}
    fails: [msg]
  - name: needs a value that is not blank
    task: {sysctl: {name: net.ipv4.ip_forward, value: ''}}
    fails: [msg]
  - name: needs a name
    task: {sysctl: {name: '', value: 1}}
    fails: [msg]
