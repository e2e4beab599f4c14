uses: [apt-repository]
steps:
  - name: takes the first manager that it finds
    task: {package_facts: {}}
  - name: knows a manager by another name
    task: {package_facts: {manager: DNF}}
  - name: passes over a manager that isn't there
    task: {package_facts: {manager: [apk, pacman, apt]}}
  - name: refuses an unknown manager
    task: {package_facts: {manager: [nothing]}}
    fails: [msg]
  - name: fails without a manager
    task: {package_facts: {manager: apk}}
    fails: [msg]
  - name: asks every manager
    prepare: mkdir /case/bin; cp /case/apk /case/bin
    task: {package_facts: {strategy: all}}
