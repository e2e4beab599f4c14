inspect: rpm -qa | sort | xargs
# It is zypper's own XML, with sizes and prompts.
ignore: [stdout]
steps:
  - name: installs versions, without what they recommend
    task: {zypper: {name: [apple=1.0, pear<2, pie], update_cache: true}}
  - name: leaves what is installed
    task: {zypper: {name: [apple, pie], state: installed}}
  - name: installs what provides a name
    task: {zypper: {name: cutlery, install_recommends: true, replacefiles: true, extra_args: --details, extra_args_precommand: --no-cd}}
  - name: upgrades one
    task: {zypper: {name: apple, state: latest}}
  - name: upgrades all
    task: {zypper: {name: '*', state: latest}}
  - name: downgrades to a version
    task: {zypper: {name: apple=1.0}}
  - name: upgrades the distribution
    task: {zypper: {name: '*', state: dist-upgrade, allow_vendor_change: true}}
  - name: removes by a pattern, with dependencies
    task: {zypper: {name: ['pe*', pie, unknown], state: absent, clean_deps: true}}
  - name: installs a file and removes a package at once
    task: {zypper: {name: [-knife, /case/repository/pear-1.0.rpm], disable_gpg_check: true}}
  - name: reports a missing package
    task: {zypper: {name: unknown, simple_errors: true}}
    fails: [msg, cmd]
  - name: reports a broken dependency
    task: {zypper: {name: soup}}
    fails: [msg]
  - name: upgrades only a whole distribution
    task: {zypper: {name: apple, state: dist-upgrade}}
    fails: [msg]
