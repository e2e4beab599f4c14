inspect: hostname; grep -s '' /etc/hostname /etc/HOSTNAME /etc/sysconfig/network /etc/conf.d/hostname
steps:
  - name: writes the file where there is no systemd
    task: {hostname: {name: one.example.org}}
  - name: writes Red Hat's file
    task: {hostname: {name: two, use: redhat}}
  - name: writes SUSE's file
    task: {hostname: {name: three, use: sles}}
  - name: writes OpenRC's file
    task: {hostname: {name: four, use: openrc}}
  - name: finds systemd
    prepare: mkdir -p /run/systemd/system
    task: {hostname: {name: web}}
  - name: sets only the running name
    prepare: hostname target
    task: {hostname: {name: web, use: debian}}
  - name: writes Alpine's file
    prepare: echo target >/etc/hostname; hostname target
    task: {hostname: {name: target, use: alpine}}
  - name: refuses a long name
    task: {hostname: {name: "{{ 'x' * 65 }}"}}
    fails: [msg]
