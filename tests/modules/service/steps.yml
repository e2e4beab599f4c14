uses: [init-script]
inspect: cat /run/calls; printf '' >/run/calls; find /etc/rc2.d /etc/systemd/system -name '*demo' -o -name web.service | sort
steps:
  - name: enables through a systemd that is installed but not running
    task: {service: {name: web, enabled: true}}
  - name: cannot start through it
    task: {service: {name: web, state: started}}
    fails: [msg]
  - name: only warns if it is declared offline
    task: {service: {name: web, state: started, enabled: false, daemon_reload: true}, environment: {SYSTEMD_OFFLINE: '1'}}
  - name: enables and starts an init script
    prepare: rm /sbin/init /usr/bin/systemctl
    task: {service: {name: demo, state: started, enabled: true, use: service, arguments: 'a "b c"'}}
  - name: restarts it, with a manager that has no module
    task: {service: {name: demo, state: restarted, use: tini}}
  - name: goes by a pattern
    task: {service: {name: demo, state: stopped, pattern: no-such-process, use: service}}
  - name: stops and disables it
    task: {service: {name: demo, state: stopped, enabled: false, use: service}}
  - name: starts it to reload it
    task: {service: {name: demo, state: reloaded, use: service}}
  - name: finds sysvinit
    task: {service: {name: demo, state: stopped}}
  - name: refuses what only systemd takes
    task: {service: {name: demo, state: started, daemon_reload: true}}
    fails: []
  - name: fails for a missing script
    task: {service: {name: missing, state: stopped, use: service}}
    fails: [msg]
  - name: fails if the script does
    task: {service: {name: broken, state: restarted, use: service}}
    fails: [msg]
  - name: adds to a runlevel of OpenRC, and starts what crashed
    prepare: |
      cp openrc/* /usr/sbin
      touch /sbin/openrc /run/openrc-levels
      echo 'echo " * status: crashed" >&2; exit 32' >/run/openrc-status
    task: {service: {name: demo, state: started, enabled: true, runlevel: boot}}
  - name: restarts with OpenRC
    task: {service: {name: demo, state: restarted}}
