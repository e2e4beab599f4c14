- hosts: all
  gather_facts: false
  become: true
  tasks:
    - script: repository.sh
    - package: "{{ item.arguments }}"
      check_mode: "{{ item.check | default(false) }}"
      register: step
      failed_when: (step.msg if step.failed else step.changed) is not search(item.gives | string)
      loop:
        - {arguments: {update_cache: true}, gives: true}
        - {arguments: {cache_valid_time: 3600}, gives: false}
        - {arguments: {name: toy=1.0}, check: true, gives: true}
        - {arguments: {name: toy=1.0, policy_rc_d: 101}, gives: true}
        - {arguments: {name: [toy, toy>=0.5, toy=1.*]}, gives: false}
        - {arguments: {name: toy, state: latest}, gives: true}
        - {arguments: {name: toy, state: latest}, gives: false}
        - {arguments: {name: toy=1.0}, gives: --allow-downgrades}
        - {arguments: {name: toy=9}, gives: no available installation candidate}
        - {arguments: {name: toy>=3}, gives: no available installation candidate}
        - {arguments: {name: tyo, only_upgrade: true}, gives: No package matching}
        - {arguments: {name: tyo*, state: absent}, gives: No package.s. matching}
        - {arguments: {name: to.}, gives: No package matching}
        - {arguments: {name: toy-agent}, gives: true}
        - {arguments: {name: toy-agent}, gives: false}
        - {arguments: {name: toy=1.0, state: absent}, gives: false}
        - {arguments: {name: toy, state: absent}, gives: true}
        - {arguments: {deb: /srv/repository/toy_1.0.deb}, gives: true}
        - {arguments: {deb: /srv/repository/toy_1.0.deb}, gives: false}
