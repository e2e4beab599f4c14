inspect: |
  crontab -l; crontab -u daemon -l
  [ ! -e /etc/cron.d/app ] || { stat -c %a /etc/cron.d/app; cat /etc/cron.d/app; }
mask: ['(?<=/tmp/crontab)[a-z0-9_]{8}']
steps:
  - name: adds a job
    task: {cron: {name: tidy, job: tidy --all, minute: 5, hour: '*/2', dom: 1, month: JAN, dow: 0}}
  - name: changes and disables it, with a backup
    task: {cron: {name: tidy, job: "tidy\n", special_time: daily, disabled: true, backup: true}}
  - name: adds a variable
    task: {cron: {name: MAILTO, env: true, value: ''}}
  - name: adds one after it
    task: {cron: {name: PATH, env: true, job: /bin, insertafter: MAILTO}}
  - name: changes one
    task: {cron: {name: MAILTO, env: true, job: ops}}
  - name: removes one
    task: {cron: {name: PATH, env: true, state: absent}}
  - name: removes a job
    task: {cron: {name: tidy, state: absent}}
  - name: names a job that another user has
    prepare: printf '# mine\n@reboot up\n\n' | crontab -u daemon -
    task: {cron: {name: boot, user: daemon, special_time: reboot, job: up}}
  - name: makes a file
    task: {cron: {name: één, cron_file: app, user: daemon, job: echo één}}
  - name: removes the file with its last job
    task: {cron: {name: één, cron_file: app, state: absent}}
  - name: fails if crontab refuses
    task: {cron: {name: bad, job: x, minute: never}}
    fails: []
  - name: needs a user for a file
    task: {cron: {name: bad, job: x, cron_file: app}}
    fails: [msg]
  - name: leaves the system's table
    task: {cron: {name: bad, job: x, cron_file: /etc/crontab, user: root}}
    fails: [msg]
  - name: needs the variable to insert before
    task: {cron: {name: A, env: true, job: x, insertbefore: B}}
    fails: [msg]
