- hosts: all
  gather_facts: false
  tasks:
    - {name: for each host, meta: noop}
    - {name: a change, debug: {msg: x}, changed_when: true, notify: react}
    - {name: for one of two, meta: flush_handlers, when: inventory_hostname == 'h1'}
    - {name: for the play, meta: clear_facts}
    - {name: skipped for the play, meta: end_play, when: false}
    - {name: one host ends, meta: end_host, when: inventory_hostname == 'h1'}
    - {name: the play ends, meta: end_play}
    - {name: not reached, fail: {}}
  handlers:
    - {name: react, debug: {msg: reacted}}
