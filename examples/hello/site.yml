# Lays out a small web site in ./hello-site. A second run changes nothing.
- name: Publish a site
  hosts: localhost
  vars:
    root: "{{ lookup('env', 'PWD') | default(playbook_dir, true) }}/hello-site"
    pages:
      - {name: index, title: Welcome}
      - {name: about, title: About us}
  tasks:
    - name: Make its folder
      ansible.builtin.file:
        path: "{{ root }}"
        state: directory
        mode: "0755"

    - name: Render the pages
      ansible.builtin.template:
        src: page.html.j2
        dest: "{{ root }}/{{ item.name }}.html"
        mode: "0644"
      loop: "{{ pages }}"
      loop_control:
        label: "{{ item.name }}"
      notify: Announce the release

    - name: Keep crawlers out
      ansible.builtin.lineinfile:
        path: "{{ root }}/robots.txt"
        line: "Disallow: /"
        create: true
        mode: "0644"

  handlers:
    - name: Announce the release
      ansible.builtin.debug:
        msg: "{{ pages | length }} pages are in {{ root }}"
