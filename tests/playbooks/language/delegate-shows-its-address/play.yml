# A delegate's address is shown where the connection uses it.
- hosts: h1
  gather_facts: false
  tasks:
    - {debug: {}, delegate_to: near}
    - {debug: {}, delegate_to: far}
    - {debug: {}, delegate_to: "{{ item }}", loop: [near, far]}
