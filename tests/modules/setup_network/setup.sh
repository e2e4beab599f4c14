# Fixed hardware addresses, and no automatic IPv6 ones, make the results the same everywhere.
ip link add lan-0 address 02:00:00:00:00:01 mtu 1400 type veth peer name port0 address 02:00:00:00:00:02
ip link add br0 address 02:00:00:00:00:03 type bridge
ip link add spare.1 address 02:00:00:00:00:04 type veth peer name tunnel0 address 02:00:00:00:00:05
ip link set spare.1 master br0 promisc on
for name in lan-0 port0; do ip link set $name addrgenmode none; done
ip link set port0 up
ip link set lan-0 up
ip address add 192.0.2.10/24 broadcast + dev lan-0
ip address add 192.0.2.11/24 dev lan-0
ip address add 192.0.2.12/24 dev lan-0 label lan-0:a
ip address add 198.51.100.1/25 dev lan-0
ip address add 198.51.100.129/25 dev lan-0 label lan-0:b
ip address add 2001:db8::10/64 dev lan-0 nodad
ip address add fe80::10/64 dev lan-0 nodad
ip address add 203.0.113.1 peer 203.0.113.2 dev tunnel0
ip address add 127.0.0.2/8 dev lo
ip address add 203.0.113.9/32 dev lo
