- name: Open the shop
  hosts: web
  gather_facts: false
  tasks:
    - debug: {msg: Good morning}
      tags: [greeting]

    - name: Fill the shelves
      debug: {msg: "{{ item }}"}
      loop: [figs, plums]
      when: item != 'plums'

    - name: Unlock the door
      debug: {msg: Unlocked}
      changed_when: true
      notify: Ring the bell

    - name: Count the till
      fail: {msg: It is empty}
      ignore_errors: true

    - name: Close early
      debug:
      when: false

    - name: Note the takings
      set_stats: {data: {takings: 3}}

  handlers:
    - name: Ring the bell
      debug: {var: inventory_hostname}
