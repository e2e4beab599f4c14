steps:
  - {name: reads fstab, task: {mount_facts: {sources: static}}}
  - {name: prefers what is mounted, task: {mount_facts: {devices: [/dev/sdx1], include_aggregate_mounts: true}}}
  - {name: selects by type and device, task: {mount_facts: {fstypes: "tmp*", devices: "*:/*", timeout: 30}}}
  - name: reads a source once
    task: {mount_facts: {sources: [/proc/mounts, dynamic, mount, mount, /case/missing], devices: /dev/sdx1, include_aggregate_mounts: true}}
  - {name: leaves out a malformed source, task: {mount_facts: {sources: /case/malformed, mount_binary: null}}}
  - {name: outlasts a slow program, task: {mount_facts: {sources: mount, mount_binary: slow, timeout: 0.1, on_timeout: ignore}}}
  - {name: fails for a slow program, task: {mount_facts: {sources: mount, mount_binary: slow, timeout: 0.1}}, fails: [msg]}
  - {name: fails with the program, task: {mount_facts: {sources: mount, mount_binary: /bin/false}}, fails: [msg]}
  - {name: needs some time, task: {mount_facts: {timeout: 0}}, fails: [msg]}
  - {name: refuses an empty source, task: {mount_facts: {sources: [""]}}, fails: [msg]}
