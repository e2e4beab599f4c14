# Kernels differ in the tunnel devices that a new namespace starts with, so only ours are compared.
steps:
  - name: describes devices and addresses
    prepare: ip route add default via 192.0.2.1; ip -6 route add default via 2001:db8::1
    task: {setup: {gather_subset: "!all,!min,network", filter: "*_ipv?*,lo,lan*,br0,spare*,tunnel0,port0,locally*"}}
    ignore: [ansible_all_ipv4_addresses]
  - name: lists them
    task: {setup: {gather_subset: "!all,!min,interfaces"}}
    show: >-
      [result.ansible_facts.ansible_interfaces | select('match', 'l|br|spare') | sort,
      result.ansible_facts.ansible_all_ipv4_addresses | sort]
  - name: follows a route's source address, and one without a gateway
    prepare: ip route replace default via 192.0.2.1 src 192.0.2.12; ip -6 route replace default dev lan-0
    task: &routes {setup: {gather_subset: "!all,!min,default_ipv4", filter: "default*"}}
  - name: routes through a bridge, and from a link-local address
    prepare: |
      ip address del 2001:db8::10/64 dev lan-0
      ip link set br0 addrgenmode none
      ip link set port0 master br0
      ip link set br0 up
      ip address add 203.0.113.130/25 dev br0
      ip route replace default via 203.0.113.129
    task: *routes
  - name: has no default route
    prepare: ip route del default; ip -6 route del default
    task: *routes
  - name: describes a bond, as sysfs would show it
    prepare: |
      mkdir -p /case/net/lan-0/bonding /case/net/port0/bonding_slave
      cd /case/net
      echo lan-0 >bonding_masters
      echo 1 | tee lan-0/type lan-0/ifindex port0/type port0/ifindex
      echo up | tee lan-0/operstate port0/operstate
      echo port0 | tee lan-0/bonding/slaves lan-0/bonding/primary
      echo active-backup 1 >lan-0/bonding/mode
      echo 100 >lan-0/bonding/miimon
      echo slow 0 >lan-0/bonding/lacp_rate
      echo 0 >lan-0/bonding/all_slaves_active
      echo 02:00:00:00:00:09 >port0/bonding_slave/perm_hwaddr
      mount --bind /case/net /sys/class/net
    task: {setup: {gather_subset: "!all,!min,network", filter: "lan_0,port0"}}
