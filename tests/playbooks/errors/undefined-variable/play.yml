- hosts: localhost
  gather_facts: false
  vars:
    url: "https://{{ domian }}/"
  tasks:
    - debug:
        msg: "see {{ url }}"
