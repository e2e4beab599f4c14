- hosts: localhost
  gather_facts: false
  tasks:
    - name: Each item waits for the next to end, so they must overlap, and they are reported in order
      shell: until [ {{ item }} = 3 -o -e done{{ item + 1 }} ]; do sleep 0.05; done; touch done{{ item }}; echo {{ item }}
      loop: [1, 2, 3]
      loop_control: {parallel: "{{ 2 + 1 }}"}
      register: ran
      changed_when: ran.stdout != '2'
    - debug: {msg: "{{ ran.results | map(attribute='stdout') }}"}

    - name: No more than that many run at once
      shell: mkdir slot0 2>&- && slot=0 || { mkdir slot1 && slot=1; } || exit; sleep 0.1; rmdir slot$slot
      loop: [1, 2, 3, 4, 5]
      loop_control: {parallel: 2}

    - name: Each has its own retries, and a failure stops no other
      shell: echo >>tries{{ item }}; wc -l <tries{{ item }}
      loop: [1, 2]
      loop_control: {parallel: 2}
      register: tried
      until: tried.stdout == '1'
      failed_when: item == 1
      no_log: true
      ignore_errors: true

    - name: No item may read what another registers
      command: echo {{ earlier.stdout | default('') }}
      loop: [1]
      loop_control: {parallel: 2}
      register: earlier
      ignore_errors: true

    - name: The engine's own actions take their turns
      set_fact: {sum: "{{ sum | default(0) + item }}"}
      loop: [1, 2, 3]
      loop_control: {parallel: 3}
    - debug: {var: sum}

    - ping:
      loop: [1]
      loop_control: {parallel: 0}
