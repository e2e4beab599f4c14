# An archive can't write outside its destination. The expected outcome is drover's own.
- hosts: localhost
  gather_facts: false
  vars:
    look: stat -c '%n %a %s %h %Y' outside outside/*
  tasks:
    - shell: mkdir outside; echo kept > outside/kept; python3 archives.py; {{ look }}
      register: before
    - name: These are refused
      unarchive:
        src: "{{ item }}"
        dest: "{{ playbook_dir }}/into/{{ item }}"
        extra_opts: "{{ ['--strip-components=1'] if item == 'stripped.tar' else [] }}"
      loop:
        - dots.tar
        - dots.zip
        - absolute.zip
        - link.tar
        - link.zip
        - climbing-link.tar
        - climbing-link.zip
        - planted.tar
        - planted.zip
        - chain.tar
        - late-link.tar
        - hard-link.tar
        - hard-link-behind.tar
        - hard-link-to-link.tar
        - stripped.tar
        - disguised.zip
        - failing-member.tar
      register: refusal
      failed_when: refusal.msg | default('') is not match('Refusing to unpack an archive that could write outside dest')
    - command: find into -type f
      register: written
    - name: These stay inside, and so does their mode
      unarchive: { src: "{{ item }}", dest: "{{ playbook_dir }}/into/{{ item }}", mode: "0700" }
      loop: [absolute.tar, lone-links.tar, lone-links.zip, inner-link.tar, replaced.tar, moved.tar]
    - name: A directory moves out, and leaves a link
      shell: mv into/moved.tar/way moved; ln -s ../../moved into/moved.tar/way
    - unarchive: { src: moved.tar, dest: "{{ playbook_dir }}/into/moved.tar", mode: "0750" }
    - command: stat -c %a moved moved/kept into/inner-link.tar/lib/new into/absolute.tar{{ playbook_dir }}/outside/new
      register: modes
    - shell: "{{ look }}"
      register: after
    - assert:
        quiet: true
        that:
          - written.stdout == ''
          - after.stdout == before.stdout
          - modes.stdout_lines == ['700'] * 4
