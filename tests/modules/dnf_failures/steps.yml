uses: [rpm-packages]
# Each step has `use_backend`, as Ansible would not choose dnf on Debian.
inspect: rpm -qa | sort | xargs
steps:
  - name: installs nothing if a package is missing
    task: {dnf: {use_backend: dnf4, name: [bean, unknown]}}
    fails: [msg, failures]
  - name: reports a broken dependency
    task: {dnf: {use_backend: dnf4, name: soup}}
    fails: [msg, results]
  - name: reports a script that fails
    task: {dnf: {use_backend: dnf4, name: rotten}}
    fails: [msg, failures]
  - name: refuses an unsigned file
    task: {dnf: {use_backend: dnf4, name: /case/main/bean-1.0.rpm}}
    fails: []
  - name: passes over what is missing or broken
    task: {dnf: {use_backend: dnf4, name: [unknown, soup, bean], skip_broken: true}}
  - name: lists a package
    task: {dnf: {use_backend: dnf4, list: bean}}
