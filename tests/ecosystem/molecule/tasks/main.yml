- name: Write the message
  ansible.builtin.template: {src: motd.j2, dest: "{{ motd_path }}", mode: "0644"}

- name: Change something on every run
  ansible.builtin.command: "true"
  when: lookup('env', 'RESTLESS') == 'yes'
