# Lays a made-up machine over /sys and parts of /proc.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

disk() {
    mkdir -p "/sys/devices/$1/holders"
    ln -s "../devices/$1" /sys/block/
    put "/sys/devices/$1/size" "$2"
    put "/sys/devices/$1/removable" 0
    put "/sys/devices/$1/queue/rotational" 0
    put "/sys/devices/$1/queue/logical_block_size" "$3"
    put "/sys/devices/$1/queue/hw_sector_size" "$3"
    put "/sys/devices/$1/queue/discard_granularity" 512
}

partition() {
    mkdir -p "/sys/block/$1/holders"
    put "/sys/block/$1/partition" 1
    put "/sys/block/$1/start" "$2"
    put "/sys/block/$1/size" "$3"
}

link() {
    mkdir -p "/dev/disk/by-$1"
    ln -s "../../$3" "/dev/disk/by-$1/$2"
}

mount -t tmpfs tmpfs /sys
mkdir /sys/block
disk pci0000:00/0000:00:1f.2/ata1/host0/target0:0:0/0:0:0:0/block/sda 976773168 512
put /sys/block/sda/device/vendor 'ATA     '
put /sys/block/sda/device/model 'Example SSD     '
put /sys/block/sda/device/sas_address 0x5000000000000001
put /sys/block/sda/device/sas_device_handle 0x0009
put /sys/block/sda/queue/scheduler '[mq-deadline] none'
partition sda/sda1 2048 1048576
partition sda/sda2 1050624 975720448
ln -s /sys/block/dm-0 /sys/block/sda/sda2/holders/
disk pci0000:00/0000:00:1d.0/0000:3d:00.0/nvme/nvme0/nvme0n1 7501476528 4096
put /sys/block/nvme0n1/device/serial 'S4EXAMPLE  '
put /sys/block/nvme0n1/queue/scheduler 'none [kyber] bfq'
partition nvme0n1/nvme0n1p1 2048 2000
disk pci0000:00/0000:00:04.0/virtio1/block/vda 1 512
put /sys/block/vda/serial volume-1
ln -s /sys/block/md0 /sys/block/vda/holders/
disk virtual/block/dm-0 41943040 512
put /sys/block/dm-0/dm/name main-root
mkdir /sys/block/dm-0/slaves
touch /sys/block/dm-0/slaves/sda2
disk virtual/block/md0 0 512
put /sys/block/md0/queue/scheduler none
mkdir /sys/block/md0/slaves
touch /sys/block/md0/slaves/vda
link id ata-Example sda
link id wwn-0x5001 sda
link id ata-Example-part1 sda1
link id dm-name-main-root dm-0
link uuid 1111-AAAA sda1
link uuid 22222222-0000-4000-8000-000000000000 dm-0
link label boot sda1
link path pci-0000:00:1f.2-ata-1 sda
mkdir /dev/mapper
ln -s ../dm-0 /dev/mapper/main-root

put /sys/class/fc_host/host1/port_name 0x21000014ff52a9bb
put /etc/iscsi/initiatorname.iscsi '#InitiatorName=old
InitiatorName=iqn.2004-10.org.example:01:abc'
put /etc/nvme/hostnqn nqn.2014-08.org.nvmexpress:uuid:1234

put meminfo 'MemTotal:        4015432 kB
MemFree:          912340 kB
Buffers:           80000 kB
Cached:          1500500 kB
SwapCached:         2100 kB
SwapTotal:       1048572 kB
SwapFree:        1000000 kB'
for number in 0 1 2 3 4 5 6 7; do
    printf 'processor\t: %s\nvendor_id\t: GenuineIntel\nmodel name\t: Example\nphysical id\t: %s\n' $number $((number / 4))
    printf 'siblings\t: 4\ncore id\t: %s\ncpu cores\t: 2\nflags\t: fpu sse2\n\n' $((number % 2))
done >cpuinfo
mount --bind meminfo /proc/meminfo
mount --bind cpuinfo /proc/cpuinfo

mkdir /case/data '/case/two words' /case/bound
mount -t tmpfs -o size=1m,nr_inodes=100 /dev/sda1 /case/data
mount -t tmpfs -o size=2m,nr_inodes=100 server:/export '/case/two words'
mount -t tmpfs -o size=3m,nr_inodes=100 /dev/mapper/main-root /case/bound
mkdir /case/bound/part /case/part
mount --bind /case/bound/part /case/part
mount -t tmpfs -o size=4m,nr_inodes=100 /dev/sda1 /case/data

# A /proc of links to the real one, so that files can be added whatever the kernel has.
mkdir -p real-proc proc/1
mount --rbind /proc real-proc
for entry in real-proc/[a-z]*; do
    ln -s "/case/$entry" proc/
done
rm -f proc/modules proc/xen proc/vz proc/bc /.dockerenv /run/systemd/container
mount --bind proc /proc
