rm -f /etc/init.d/*
# Ansible looks here before it looks on PATH.
cp systemctl /usr/bin/systemctl
