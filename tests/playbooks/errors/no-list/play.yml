hosts: localhost
