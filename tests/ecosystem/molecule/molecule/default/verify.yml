- name: Verify
  hosts: all
  gather_facts: false
  tasks:
    - name: Read the message
      ansible.builtin.slurp: {src: "{{ motd_path }}"}
      register: motd
    - name: Compare it
      ansible.builtin.assert: {that: "motd.content | b64decode == 'Welcome to instance\n'"}
