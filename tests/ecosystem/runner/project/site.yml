- name: Everything
  hosts: web
  gather_facts: false
  pre_tasks:
    - ping:
  roles: [greeter]
  tasks:
    - name: Change
      command: echo changed
      notify: React
    - name: Items
      assert: {that: item != 'c', quiet: true}
      with_items: [a, b, c]
      when: item != 'b'
      ignore_errors: true
    - name: Skip
      ping:
      when: false
    - name: Hide
      command: echo hunter2
      no_log: true
    - name: Retry
      command: "true"
      register: tried
      until: tried.attempts > 1
      delay: 0
    - include_tasks: more.yml
    - block:
        - fail: {msg: for now}
      rescue:
        - set_stats: {data: {rescued: 1}}
    - name: Fail
      fail: {msg: for good}
      when: inventory_hostname == 'two'
  handlers:
    - name: React
      debug: {msg: reacted}

- hosts: nobody
