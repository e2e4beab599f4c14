uses: [init-script]
inspect: cat /run/calls; printf '' >/run/calls; echo /etc/rc?.d/*demo
steps:
  - name: enables and starts
    task: {sysvinit: {name: demo, state: started, enabled: true, args: 'a "b c"'}}
  - name: restarts, detached
    task: {sysvinit: {name: demo, state: restarted, sleep: 0, daemonize: true}}
  - name: reloads
    task: {sysvinit: {service: demo, state: reloaded}}
  - name: disables in some runlevels
    task: {sysvinit: {name: demo, enabled: false, runlevels: [2, 4]}}
  - name: stops and disables
    task: {sysvinit: {name: demo, state: stopped, enabled: false}}
  - name: goes by a pattern
    task: {sysvinit: {name: demo, state: started, pattern: play.json}}
  - name: fails for a missing script
    task: {sysvinit: {name: missing, state: started}}
    fails: [msg]
  - name: fails if the script does
    task: {sysvinit: {name: broken, state: restarted}}
    fails: [msg, stderr]
