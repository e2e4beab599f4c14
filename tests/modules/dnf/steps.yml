# Each step has `use_backend`, as Ansible would not choose dnf on Debian.
inspect: rpm -qa | sort | xargs
steps:
  - name: installs versions, dependencies and what provides a name
    task: {dnf: {use_backend: dnf4, name: [apple-1.0, 'plum-1.0, pear < 1.1', pie, cutlery, leek]}}
    show: result | combine(dict(results=result.results | sort))
  - name: leaves what is installed, even where dnf would upgrade it
    task: {yum: {use_backend: dnf4, name: [apple, pear.noarch, /opt/knife], best: true, state: installed}}
  - name: takes the least upgrade that is a security fix
    task: {dnf: {use_backend: dnf4, name: '*', state: latest, security: true}}
  - name: does not downgrade unasked
    task: {dnf: {use_backend: dnf4, name: [apple-1.0, /case/main/apple-1.0.rpm]}}
  - name: downgrades to a file
    task: {dnf: {use_backend: dnf4, name: /case/main/apple-1.0.rpm, allow_downgrade: true, disable_gpg_check: true}}
  - name: upgrades and installs
    task: {dnf: {use_backend: dnf4, name: [plum, 'a-package-*'], state: latest}}
    show: result | combine(dict(results=result.results | sort))
  - name: upgrades everything, with another repository and an exclusion
    task: {dnf: {use_backend: dnf4, name: '*', state: latest, enablerepo: 'extra,unknown', exclude: 'pe*'}}
    show: result | combine(dict(results=result.results | sort))
  - name: only downloads an upgrade
    task: {dnf: {use_backend: dnf4, name: [pear, bean], update_only: true, download_only: true, download_dir: /case/saved}}
    inspect: rpm -q pear; ls /case/saved
