- hosts: localhost
  gather_facts: false
  collections: [acme.tools]
  tasks:
    - {widget: {size: 1}, when: false}
- hosts: localhost
  gather_facts: false
  tasks:
    - {homebrew: name=git, when: false}
    - {community.docker.docker_network: {name: inner}, when: false}
    - homebrew: name=git
