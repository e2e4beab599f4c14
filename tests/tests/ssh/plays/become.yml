- hosts: all
  gather_facts: false
  tasks:
    - shell: echo "$(id -un) $HOME $(pwd)"
      register: login
    - shell: echo "$(id -un) $HOME $(pwd)"
      become: true
      register: root
    - shell: echo "$(id -un) $HOME $(pwd)"
      become: true
      become_user: nobody
      register: nobody
    - copy: {content: "for {{ item }}", dest: "/tmp/{{ item }}", mode: "0600"}
      become: true
      become_user: "{{ item }}"
      loop: [root, nobody]
    - command: stat -c %U /tmp/root /tmp/nobody
      register: owners
    - assert:
        that:
          - login.stdout == 'deploy /home/deploy /home/deploy'
          - root.stdout == 'root /root /home/deploy'
          - nobody.stdout == 'nobody /nonexistent /tmp'
          - owners.stdout_lines == ['root', 'nobody']
