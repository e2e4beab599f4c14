- hosts: all
  gather_facts: false
  become: true
  tasks:
    - reboot:
        msg: -k is just text
        pre_reboot_delay: 90
        search_paths: [/nowhere, /usr/local/bin]
        boot_time_command: cat /run/boot
        reboot_timeout: "{{ patience | default(600) }}"
    - command: cat /run/boot
      register: boot
    - debug: {msg: "rebooted into {{ boot.stdout }}"}
