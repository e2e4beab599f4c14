- name: events come in order, and state lasts
  callback: narrate
  env: {CONFORMANCE_PREFIX: "*"}
  tasks:
    - {name: first, debug: {msg: héllo}}
    - {name: second, command: echo live}
    - {name: third, debug: {msg: "{{ item }}"}, loop: [a, b], when: item == 'b'}
    - {name: fourth, trespass: {path: a}, ignore_errors: true}
  expect_output:
    - "* play test on localhost\n"
    - "* task first with 1 arguments\n"
    - "* ok localhost ansible.builtin.debug héllo\n"
    - "* output live\n"
    - "* changed localhost ansible.builtin.command"
    - "* item a\n"
    - "* item b\n"
    - "* denied trespass write\n"
    - "* failed localhost trespass"
    - "PLAY RECAP"
    - "* saw 4 results, ok=4\n* time is sane\n* exit 0\n"

- name: a failure is a warning, and later events still come
  callback: narrate
  tasks: [{debug: {msg: trip}}, {debug: {msg: after}}, {fail: {msg: stop}}]
  error: it tripped
  expect_output: ["> ok localhost ansible.builtin.debug after\n", "> saw 3 results", "> exit 2\n"]
