# Where git is more careful than ansible-core's, or goes on where that fails. The expected outcome is drover's own.
- hosts: localhost
  gather_facts: false
  environment:
    GIT_AUTHOR_NAME: Author
    GIT_AUTHOR_EMAIL: author@example.org
    GIT_COMMITTER_NAME: Author
    GIT_COMMITTER_EMAIL: author@example.org
  vars:
    commit: echo more >> file && git add file && git commit -qm "$PWD"
  module_defaults:
    git: { repo: "{{ playbook_dir }}/origin", dest: "{{ playbook_dir }}/shallow", version: main, depth: 1 }
  tasks:
    - shell: git init -qb main origin && cd origin && {{ commit }} && git tag v1 && git clone -q --bare . ../bare
    - git:
    - shell: cd origin && {{ commit }}
    - name: A shallow branch advances
      git:
      register: advanced
    - shell: cd shallow && {{ commit }}
    - name: But not over a local commit
      git:
      register: refusal
      failed_when: "'local commits will be lost' not in refusal.msg | default('')"
    - name: A file's name is no version
      git: { version: file }
      register: refusal
      failed_when: refusal.msg | default('') != 'Failed to checkout file'
    - name: A shallow tag stays
      git: { dest: "{{ playbook_dir }}/tag", version: v1 }
      loop: [first, second]
      register: tag
    - name: Check mode leaves a bare repository as it is
      git: { dest: "{{ playbook_dir }}/bare", bare: true }
      check_mode: true
      diff: true
      register: predicted
      no_log: true
    - command: git -C bare rev-parse HEAD
      register: bare
    - assert:
        quiet: true
        that:
          - advanced.after != advanced.before
          - tag.results | map(attribute='changed') == [true, false]
          - "'+more' in predicted.diff.prepared"
          - bare.stdout == predicted.before
