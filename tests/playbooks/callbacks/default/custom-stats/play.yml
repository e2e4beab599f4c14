- hosts: one,two
  gather_facts: false
  tasks:
    - name: Start each kind of value
      set_stats:
        data: {number: 1, text: a, list: [1], map: {kept: 1, inner: {list: [1]}}, fraction: 1.5, flag: true}
    - name: Add to them
      set_stats:
        data: {number: 2, text: "{{ inventory_hostname }}", list: [2], map: {inner: {list: [2], more: é}}}
    - name: Replace, under a templated name
      set_stats:
        data: {"{{ 'la' ~ 'st' }}": "{{ inventory_hostname }}"}
        aggregate: false
    - name: Each item counts
      set_stats: {data: {items: "{{ item }}"}, per_host: true}
      loop: [1, 2]
    - name: Once for the run
      set_stats: {data: {once: 1}}
      run_once: true
    - name: Once, for every host
      set_stats: {data: {once: 1}, per_host: true}
      run_once: true
    - name: A delegate gets nothing
      set_stats: {data: {delegated: 1}, per_host: true}
      delegate_to: localhost
      delegate_facts: true
    - name: A skipped task counts for nothing
      set_stats: {data: {number: 100}}
      when: false
