python3 wheels.py
rm -rf /root/.pip /root/.config/pip
printf '[global]\nno-index = true\nfind-links = /srv/wheels\ndisable-pip-version-check = true\nroot-user-action = ignore\n' \
    >/etc/pip.conf
