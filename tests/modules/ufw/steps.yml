inspect: grep -h '^### tuple\|^ENABLED\|^LOGLEVEL\|^DEFAULT_.*PUT' /etc/ufw/user.rules /etc/ufw/user6.rules /etc/ufw/ufw.conf /etc/default/ufw
steps:
  - name: allows a port
    task: {community.general.ufw: {rule: allow, port: 22, proto: tcp, comment: for ssh}}
  - name: inserts a rule for an application
    task: {ufw: {rule: limit, name: My App, src: 10.0.0.0/8, direction: in, interface: lo, log: true, insert: 0, insert_relative_to: first-ipv4}}
  - name: routes, and sets a policy, while inactive
    task: {ufw: {rule: deny, route: true, if_in: a, if_out: b, to: 'fd00::1', from_port: 53, proto: udp, policy: reject}}
  - name: enables, with logging
    task: {ufw: {state: enabled, logging: medium}}
  - name: sets a policy
    task: {ufw: {default: deny, direction: outgoing}}
  - name: deletes a rule
    task: {ufw: {rule: allow, port: 22, proto: tcp, delete: true}}
  - name: fails for a bad port
    task: {ufw: {rule: allow, port: 99999}}
    fails: [msg, commands]
  - name: refuses a rule's direction for a policy
    task: {ufw: {default: allow, direction: in}}
    fails: [msg]
  - name: refuses two interfaces without route
    task: {ufw: {rule: allow, if_in: a, if_out: b}}
    fails: [msg]
  - name: disables
    task: {ufw: {state: disabled}}
