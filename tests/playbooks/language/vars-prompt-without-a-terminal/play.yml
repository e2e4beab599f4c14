- hosts: localhost
  gather_facts: false
  vars_prompt:
    - {name: release, default: "1.0", private: false}
    - {name: given, private: false}
    - {name: unanswered, private: false}
  tasks:
    - debug: {msg: "{{ release }} {{ given }} {{ unanswered }}"}
