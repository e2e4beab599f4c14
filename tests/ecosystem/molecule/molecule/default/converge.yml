- name: Converge
  hosts: all
  tasks:
    - name: Apply the role
      ansible.builtin.include_role: {name: acme.motd}
