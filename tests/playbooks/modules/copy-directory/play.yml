# copy takes a directory or its contents, from the controller or the target, with or without links.
- hosts: localhost
  gather_facts: false
  tasks:
    - shell: umask 022; mkdir -p files/t/empty files/t/s; echo y > files/t/s/y; chmod 640 files/t/s/y; ln -s s/y files/t/l
    - copy: { src: t, dest: whole }
      check_mode: true
    - copy: { src: t, dest: whole, mode: "0600", directory_mode: "0750" }
      loop: [first, second]
    - copy: { src: t/, dest: inside, mode: preserve, directory_mode: "0700", local_follow: false }
      loop: [first, second]
    - copy: { src: files/t/, dest: remote, remote_src: true }
      loop: [first, second]
    - shell: find whole/* inside/* remote/* -printf '%p %y %m\n' | LC_ALL=C sort
      register: listing
    - debug: { var: listing.stdout_lines }
