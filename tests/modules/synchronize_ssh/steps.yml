inspect: find /srv/out /home/deploy/site -mindepth 1 -printf '%p %y %m %u\n' 2>/dev/null | sort
steps:
  - name: pushes as the login user
    task:
      ansible.posix.synchronize: {src: site/, dest: ~/site, owner: false, group: false}
      vars: &remote {ansible_connection: ssh, ansible_port: 2222, ansible_user: deploy, ansible_ssh_private_key_file: /case/key}
  - name: pushes through sudo, verifying the host
    task:
      ansible.posix.synchronize: {src: site, dest: /srv/out, verify_host: true}
      become: true
      vars: *remote
  - name: pulls, with the connection's arguments
    task:
      ansible.posix.synchronize: {mode: pull, src: site/inner, dest: /srv/out/pulled/, use_ssh_args: true}
      vars: {<<: *remote, ansible_ssh_args: -o Compression=no, ansible_ssh_common_args: '-4'}
  - name: copies within the host
    task:
      ansible.posix.synchronize: {src: /home/deploy/site/one, dest: /srv/out/within}
      delegate_to: target
      become: true
      vars: *remote
