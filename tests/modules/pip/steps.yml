uses: [wheels]
inspect: cd /usr/local/lib/python3*/dist-packages && stat -c '%n %a' [Tt]oy*-info
ignore: [stdout, stderr]
steps:
  - name: installs a version, with a umask
    task: {pip: {name: toy, version: '1.0', umask: '0027', break_system_packages: true}}
  - name: puts a range with a comma together again
    task: {pip: {name: 'toy>1.0,<2,toy-box', executable: pip3, extra_args: --break-system-packages --no-compile}}
  - name: removes packages
    task: {pip: {name: [toy, Toy.Box], state: absent, break_system_packages: true}}
  - name: takes an empty list
    task: {pip: {name: []}}
  - name: fails for an unknown package
    task: {pip: {name: none, break_system_packages: true}}
    fails: [cmd]
  - name: refuses one version for two packages
    task: {pip: {name: [toy, toy-box], version: '1.0'}}
    fails: [msg]
  - name: refuses two versions for one package
    task: {pip: {name: toy>1, version: '1.0'}}
    fails: [msg]
  - name: refuses a version with latest
    task: {pip: {name: toy, version: '1.0', state: latest}}
    fails: [msg]
  - name: refuses a umask that isn't octal
    task: {pip: {name: toy, umask: '9'}}
    fails: [msg]
  - name: refuses a pip that isn't there
    task: {pip: {name: toy, executable: pip9}}
    fails: [msg]
