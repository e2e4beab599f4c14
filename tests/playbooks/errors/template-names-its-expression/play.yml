- hosts: localhost
  gather_facts: false
  vars:
    site: {name: shop, port: 80}
  ignore_errors: true
  tasks:
    - template: {src: site.j2, dest: site.conf}
    - debug: {msg: "{{ site.name | upper | human_to_bytes }}"}
    - debug: {msg: "{{ [site.name + 1] }}"}
    - debug: {msg: "{{ ['not shown'] | register_secret }}"}
