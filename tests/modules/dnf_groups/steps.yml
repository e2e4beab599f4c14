uses: [rpm-packages]
# Each step has `use_backend`, as Ansible would not choose dnf on Debian.
inspect: rpm -qa | sort | xargs
steps:
  - name: removes a package, but not its dependencies
    task: {dnf: {use_backend: dnf4, name: [pie, unknown], state: absent}}
  - name: removes what nothing needs
    task: {dnf: {use_backend: dnf4, autoremove: true}}
    show: result | combine(dict(results=result.results | sort))
  - name: installs a group and a module
    task: {dnf: {use_backend: dnf4, name: ['@Fresh Vegetables', '@tropics:1/basket']}}
    show: result | combine(dict(results=result.results | sort))
  - name: removes them
    task: {dnf: {use_backend: dnf4, name: ['@vegetables', '@tropics:1/basket'], state: absent}}
    show: result | combine(dict(results=result.results | sort))
