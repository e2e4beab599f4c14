- hosts: h1
  gather_facts: false
  tasks:
    - shell: ln -s play.yml whole && ln -s absent broken && mkdir folder
    - debug:
        msg: "{{ [path is exists, path is file, path is directory, path is link, path is link_exists, item is abs] }}"
      vars: {path: "{{ playbook_dir }}/{{ item }}"}
      loop: [play.yml, whole, broken, folder, /absent]
