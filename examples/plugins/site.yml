# Keeps an application's settings file, with a plugin in each language.
- hosts: localhost
  gather_facts: false
  tasks:
    - name: Make the folder
      file: {path: out, state: directory}

    - name: Set each key
      json_setting:
        path: out/settings.json
        key: "{{ item.key }}"
        value: "{{ item.value }}"
      loop: "{{ settings | dict2items }}"
      vars:
        settings:
          database.url: "{{ lookup('dotenv', 'DATABASE_URL', file='app.env') }}"
          session.seconds: "{{ lookup('dotenv', 'SESSION', file='app.env') | seconds }}"
          backup.minute: "{{ inventory_hostname | shard(60) }}"
