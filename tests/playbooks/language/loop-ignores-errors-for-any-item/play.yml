- hosts: localhost
  gather_facts: false
  tasks:
    - name: the last item says to ignore errors
      fail:
      loop: [false, true]
      ignore_errors: "{{ item }}"
    - name: a label reads the item's result
      command: echo {{ item }}
      register: echoed
      loop: [a]
      loop_control: {label: "{{ echoed.stdout }}!"}
