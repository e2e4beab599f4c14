# setup agrees with the machine's own tools, and follows gather_subset, filter and fact_path.
- hosts: localhost
  gather_facts: false
  tasks:
    - setup: { gather_subset: ["!all", "!min", os_family], filter: [os_family, "*_major_*"] }
      register: few
    - shell: chmod +x facts/script.fact; uname -s; uname -r; uname -m; id -u; date +%z; grep -c ^processor /proc/cpuinfo
      register: tools
    - setup: { fact_path: "{{ playbook_dir }}/facts", gather_subset: [hardware] }
      environment: { WORD: x }
    - setup: { gather_subset: [nothing] }
      register: unknown
      ignore_errors: true
    - debug: { var: ansible_local }
    - assert:
        quiet: true
        that:
          - few.ansible_facts.keys() | sort == ['ansible_distribution_major_version', 'ansible_os_family']
          - tools.stdout_lines[:3] == [ansible_facts.system, ansible_facts.kernel, ansible_facts.machine]
          - tools.stdout_lines[3] | int == ansible_facts.effective_user_id
          - tools.stdout_lines[4] == ansible_facts.date_time.tz_offset
          - tools.stdout_lines[5] | int == ansible_facts.processor_vcpus
          - ansible_facts.env.WORD == 'x' and ansible_facts.memtotal_mb > 0
          - ansible_facts.virtualization_type is undefined
          - unknown.msg is match("Bad subset 'nothing'")
