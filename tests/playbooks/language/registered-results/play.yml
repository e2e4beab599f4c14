- hosts: all
  gather_facts: false
  tasks:
    - {debug: {msg: a}, register: shown}
    - {set_fact: {x: 1}, register: fact}
    - {ping: {}, register: pinged}
    - {ping: {}, register: skipped, when: 1 > 2}
    - {fail: {msg: wrong}, register: failed, ignore_errors: true}
    - {assert: {that: 1 > 2}, register: asserted, ignore_errors: true}
    - {ping: {}, register: judged, changed_when: true, failed_when: false}
    - {ping: {}, register: overruled, failed_when: true, ignore_errors: true}
    - {ping: {}, register: empty, loop: []}
    - {ping: {}, register: looped, loop: [1, 2], when: item > 1}
    - debug: {msg: "{{ [shown, fact, pinged, skipped, failed, asserted, judged, empty, looped] }}"}
    - debug: {msg: "{{ overruled.keys() | sort }}"}
