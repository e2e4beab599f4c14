uses: [wheels]
inspect: cd /srv/env && grep system-site pyvenv.cfg && ls lib/*/site-packages | grep -iE '^(toy|project).*info'
ignore: [stdout, stderr]
steps:
  - name: makes an environment for a file of requirements
    prepare: echo 'toy==1.0' >/srv/requirements.txt
    task: {pip: {requirements: requirements.txt, chdir: /srv, virtualenv: env}}
  - name: upgrades
    task: {pip: {name: ['toy[extra] >= 1.0, != 2.0', 'Toy_Box; python_version > "3"'], state: latest, virtualenv: /srv/env}}
  - name: installs a project as editable
    task: {pip: {name: 'file:///srv/project', editable: true, virtualenv: /srv/env}}
  - name: installs again by force
    task: {pip: {name: toy, version: '<2', state: forcereinstall, virtualenv: /srv/env}}
  - name: refuses a Python for venv
    task: {pip: {name: toy, virtualenv: /srv/other, virtualenv_command: python3 -m venv, virtualenv_python: python3}}
    fails: [msg]
