- hosts: localhost
  gather_facts: false
  tasks:
    - debug:
        msg:
          - "{{ query('csvfile', 'ada', 'bob', 'eve', file='people.csv', delimiter=',', default='none') }}"
          - "{{ lookup('csvfile', '2 file=people.csv delimiter=, keycol=1 col=0') }}"
          - "{{ query('ini', 'path', 'motd', 'root', 'absent', file='site.ini', section='web') }}"
          - "{{ lookup('ini', 'path', file='site.ini', section='web', interpolation=false) }}"
          - "{{ lookup('ini', 'user.name type=properties file=app.properties') }}"
    - debug: {var: item}
      with_ini: port. section=web file=site.ini re=true
    - debug: {msg: "{{ lookup('ini', 'path', file='site.ini', section='db') }}"}
      ignore_errors: true
