# These need no server: each ends before a request is made.

- name: it needs a URL
  callback: webhook
  tasks: [{ ping: {} }]
  error: url

- name: the environment can set the URL
  env: { WEBHOOK_URL: not-a-url }
  callback: webhook
  tasks: [{ ping: {} }]
  error: must start with http:// or https://

- name: ansible.cfg can set the URL
  files:
    ansible.cfg: |
      [callback_webhook]
      url = not-a-url
  callback: webhook
  tasks: [{ ping: {} }]
  error: must start with http:// or https://
