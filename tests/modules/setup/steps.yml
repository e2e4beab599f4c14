steps:
  - name: has every fact
    task: {setup: {}}
    show: &names result.ansible_facts | reject('match', 'ansible_(sit|tunl|gre|erspan|ip6?_?(vti|tnl|gre))[a-z]*0') | sort
  - {name: has the least, task: {setup: {gather_subset: "!all"}}, show: *names}
  - {name: keeps subsets with aliases in all, task: {setup: {gather_subset: "all,!min,!hardware,!network"}}, show: *names}
  - {name: adds what a subset needs, task: {setup: {gather_subset: "!min,!distribution,pkg_mgr,!unknown"}}, show: *names}
  - name: describes the host
    task:
      setup:
        gather_subset: min
        filter: [hostname, nodename, ansible_fqdn, domain, system, dns, "*cmdline", "ssh_*", "user_?id", user_id,
          user_dir, "real_*", "effective_*", "system_cap*"]
  - name: agrees with the system's own programs
    task: {setup: {gather_subset: [min, loadavg]}}
    show: >-
      [ansible_facts.kernel == lookup('pipe', 'uname -r'), ansible_facts.machine == lookup('pipe', 'uname -m'),
      ansible_facts.userspace_bits == lookup('pipe', 'getconf LONG_BIT'),
      ansible_facts.date_time.iso8601 == lookup('pipe', 'date -u +%FT%TZ -d @' ~ ansible_facts.date_time.epoch),
      ansible_facts.date_time.weeknumber == lookup('pipe', 'date +%W -d @' ~ ansible_facts.date_time.epoch),
      'Python ' ~ ansible_facts.python_version == lookup('pipe', '/usr/bin/python3 -V'),
      ansible_facts.date_time | sort, ansible_facts.python | sort, ansible_facts.loadavg | sort, ansible_facts.env.HOME]
  - name: lists capabilities
    task: {setup: {gather_subset: "!min,caps"}, environment: {CAPABILITIES: "= cap_chown,cap_kill+eip"}}
  - name: lists none
    task: {setup: {gather_subset: "!min,caps"}, environment: {CAPABILITIES: "="}}
  - {name: asks other programs, task: {setup: {gather_subset: "!min,facter,ohai,systemd"}}}
  - {name: reads local facts, task: {setup: {gather_subset: "!min,local"}}}
  - {name: finds no local facts, task: {setup: {gather_subset: "!min,local", fact_path: /case/missing}}}
  - {name: refuses an unknown subset, task: {setup: {gather_subset: everything}}, fails: [msg]}
