steps:
  - name: describes disks and volumes
    task: {setup: {gather_subset: "!all,!min,devices", filter: "device*,lvm"}}
  - name: asks sg_inq for serial numbers
    prepare: |
      printf '#!/bin/sh\n[ "$1" = /dev/sda ] && echo " Unit serial number: S1"\n' >/case/bin/sg_inq
      chmod +x /case/bin/sg_inq
    task: {setup: {gather_subset: "!all,!min,hardware"}}
    show: result.ansible_facts.ansible_devices | dictsort | map('last') | map(attribute='serial', default='') | list
  - name: lists mounts
    task: {setup: {gather_subset: "!all,!min,mounts", gather_timeout: 5}}
    show: result.ansible_facts.ansible_mounts | selectattr('fstype', 'eq', 'tmpfs') | sort(attribute='mount')
  - name: counts processors and memory, and reads the firmware's tables
    prepare: firmware chassis_type=23 sys_vendor=Example bios_date= product_serial=42
    task: {setup: {gather_subset: "!all,!min,hardware", filter: "processor*,flags,*_mb,bios*,form_factor,product*,system_vendor"}}
    ignore: [ansible_processor_nproc]
  - name: counts processors that name no socket
    prepare: |
      printf 'processor\t: %s\nBogoMIPS\t: 50\n\n' 0 1 2 >/case/cpuinfo
    task: {setup: {gather_subset: "!all,!min,hardware", filter: "processor*"}}
    ignore: [ansible_processor_nproc]
  - name: names the storage adapters
    task: {setup: {gather_subset: "!all,!min,iscsi,nvme,fibre_channel_wwn"}}
  - name: finds bare metal
    task: &virtual {setup: {gather_subset: "!all,!min,virtual", filter: "virt*"}}
    show: &sorted >-
      [result.ansible_facts.ansible_virtualization_type, result.ansible_facts.ansible_virtualization_role,
      result.ansible_facts.ansible_virtualization_tech_guest | sort, result.ansible_facts.ansible_virtualization_tech_host | sort]
  - {name: finds a host, prepare: echo kvm 1 >/proc/modules, task: *virtual, show: *sorted}
  - {name: finds a guest by its driver, prepare: echo virtio 1 >/proc/modules, task: *virtual, show: *sorted}
  - {name: finds OpenStack, prepare: firmware sys_vendor=QEMU 'product_name=OpenStack Nova', task: *virtual, show: *sorted}
  - {name: finds VMware, prepare: "rm /proc/modules; firmware product_name=VMware7,1", task: *virtual, show: *sorted}
  - {name: finds Docker, prepare: touch /.dockerenv, task: *virtual, show: *sorted}
  - {name: finds Podman, prepare: rm /.dockerenv; printf 'container=podman\0' >/proc/1/environ, task: *virtual, show: *sorted}
