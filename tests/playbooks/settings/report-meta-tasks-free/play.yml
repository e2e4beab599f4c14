# With one fork, pinned hosts go one after the other, so the output has one order.
- hosts: all
  gather_facts: false
  strategy: host_pinned
  tasks:
    - {name: for each host, meta: noop}
    - {name: for the play, meta: clear_facts}
    - {name: for one of two, meta: end_host, when: inventory_hostname == 'h1'}
- hosts: h1
  gather_facts: false
  strategy: free
  tasks:
    - {name: under free, meta: noop}
