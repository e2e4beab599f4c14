inspect: cat /run/calls; printf '' >/run/calls
steps:
  - name: reloads the manager, enables and starts
    task: {systemd_service: {name: web, state: started, enabled: true, daemon_reload: true}}
  - name: stops, disables and masks, with flags
    task: {systemd: {unit: web, state: stopped, enabled: false, masked: true, force: true, no_block: true, scope: user}}
  - name: unmasks, and starts in place of a reload
    task: {ansible.builtin.systemd: {name: web, state: reloaded, masked: false}}
  - name: enables for good, and stops a unit that is stopping
    task: {systemd_service: {name: passing, state: stopped, enabled: true}}
  - name: leaves a static unit that is starting
    task: {systemd_service: {name: fixed, state: started, enabled: true}}
  - name: masks a unit that is not there
    task: {systemd_service: {name: later, masked: true}}
  - name: service passes on what systemd takes
    task: {service: {name: web, state: restarted, enabled: true, sleep: 9, args: -x, pattern: web}}
  - name: service needs no name for the manager's own commands
    task: {service: {daemon_reexec: true, use: systemd}}
  - name: fails for a missing unit
    task: {systemd_service: {name: missing, state: stopped}}
    fails: [msg]
  - name: fails for a malformed unit
    task: {systemd_service: {name: malformed, state: started}}
    fails: [msg]
  - name: fails if the job does
    task: {systemd_service: {name: broken, state: started}}
    fails: [msg]
  - name: fails if enabling does
    task: {systemd_service: {name: broken, enabled: true}}
    fails: [msg]
  - name: refuses a pattern
    task: {systemd_service: {name: 'web*', state: stopped}}
    fails: [msg]
