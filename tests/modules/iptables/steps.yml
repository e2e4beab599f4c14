inspect: iptables -S; iptables -t nat -S PREROUTING; ip6tables -S | sed 's/^/6 /'
steps:
  - name: appends a rule
    task:
      iptables: {chain: INPUT, protocol: tcp, source: 192.0.2.0/24, destination_port: 22, ctstate: "NEW,RELATED",
        syn: match, jump: ACCEPT, comment: the office}
  - name: inserts an inverted one
    task: {iptables: {chain: INPUT, action: insert, in_interface: "!lo", destination: 127.0.0.0/8, jump: DROP, wait: 2}}
  - name: inserts at a position
    task: {iptables: {chain: INPUT, action: insert, rule_num: 2, protocol: icmp, icmp_type: 8, jump: ACCEPT}}
  - name: removes a rule
    task: {iptables: {chain: INPUT, protocol: icmp, icmp_type: 8, jump: ACCEPT, state: absent}}
  - name: writes to another table
    task:
      iptables: {table: nat, chain: PREROUTING, protocol: tcp, match: tcp, destination_port: 80, jump: DNAT,
        to_destination: "192.0.2.5:8080"}
  - name: creates a chain for both versions
    task: {iptables: {chain: WEB, chain_management: true, ip_version: both, numeric: true}}
  - name: looks at TCP flags
    task: {iptables: {chain: WEB, ip_version: ipv6, protocol: tcp, tcp_flags: {flags: ALL, flags_set: [SYN, FIN]}, jump: DROP}}
  - name: only reports a chain that it may not delete
    task: {iptables: {chain: WEB, state: absent}}
  - name: deletes a chain
    task: {iptables: {chain: WEB, state: absent, chain_management: true}}
  - name: sets a policy
    task: {iptables: {chain: FORWARD, policy: DROP}}
  - name: flushes a table
    task: {iptables: {flush: true}}
  - name: finds no policy in a user's chain
    task: {iptables: {chain: WEB, policy: DROP, ip_version: ipv6}}
    fails: [msg]
  - name: reports the tool's failure
    task: {iptables: {chain: MISSING, jump: DROP}}
    fails: [cmd]
  - name: needs a chain
    task: {iptables: {jump: DROP}}
    fails: [msg]
  - name: logs only with LOG
    task: {iptables: {chain: INPUT, jump: DROP, log_prefix: dropped}}
    fails: [msg]
  - name: loads the extensions that a rule needs
    prepare: ln -s stand-in /case/bin/iptables
    task:
      iptables: {chain: OUTPUT, log_prefix: "out: ", log_level: info, destination_ports: [80, "8000:8010"], syn: negate,
        src_range: 192.0.2.1-192.0.2.9, dst_range: "!192.0.2.20-192.0.2.29", match_set: blocked, match_set_flags: dst,
        limit: 2/s, limit_burst: 5, uid_owner: "!root", gid_owner: 50, out_interface: eth+, source_port: 1024,
        set_counters: "1,2", comment: all of them}
    inspect: cat /case/given
  - name: loads none twice
    task:
      iptables: {chain: INPUT, match: [state, comment, limit], ctstate: NEW, limit: 1/s, comment: once,
        reject_with: tcp-reset}
    inspect: cat /case/given
  - name: passes the options of targets
    task: {iptables: {chain: INPUT, jump: TEE, gateway: 192.0.2.1, to_source: 192.0.2.2, to_ports: 81, goto: WEB, set_dscp_mark: 8}}
    inspect: cat /case/given
