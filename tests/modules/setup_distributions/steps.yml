ignore: [gather_subset, module_setup]
steps:
  - {name: debian-12, prepare: pose-as debian-12, task: &gather {setup: {gather_subset: ['!all', '!min', distribution, lsb]}}}
  - {name: ubuntu, prepare: pose-as ubuntu, task: *gather}
  - {name: mint, prepare: pose-as mint, task: *gather}
  - {name: kali, prepare: pose-as kali, task: *gather}
  - {name: rhel, prepare: pose-as rhel, task: *gather}
  - {name: rocky, prepare: pose-as rocky, task: *gather}
  - {name: alma, prepare: pose-as alma, task: *gather}
  - {name: fedora, prepare: pose-as fedora, task: *gather}
  - {name: oracle, prepare: pose-as oracle, task: *gather}
  - {name: amazon-2023, prepare: pose-as amazon-2023, task: *gather}
  - {name: leap, prepare: pose-as leap, task: *gather}
  - {name: tumbleweed, prepare: pose-as tumbleweed, task: *gather}
  - {name: sles, prepare: pose-as sles, task: *gather}
  - {name: arch, prepare: pose-as arch, task: *gather}
  - {name: manjaro, prepare: pose-as manjaro, task: *gather}
  - {name: alpine, prepare: pose-as alpine, task: *gather}
  - {name: centos-stream-10, prepare: pose-as centos-stream-10, task: *gather}
