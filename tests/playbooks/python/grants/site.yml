- hosts: localhost
  gather_facts: false
  tasks:
    - note: {path: note, text: hello, mode: "0640", token: open-sesame}
      register: noted
    - assert: {that: "noted.echoed == 'open-' ~ 'sesame'", quiet: true}
    - debug: {var: noted.echoed}
    - stamp:
