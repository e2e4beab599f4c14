- name: it counts the changes
  callback: my_plugin
  tasks:
    - {debug: {msg: one}, changed_when: true}
    - {debug: {msg: two}}
  expect_output: ["PLAY RECAP", "Changes: 1"]

- name: ansible.cfg can set the label
  files:
    ansible.cfg: |
      [callback_my_plugin]
      label = Touched
  callback: my_plugin
  tasks: [{ping: {}}]
  expect_output: ["Touched: 0"]
