#!/bin/sh
# What is exported reads back as the same inventory.
ansible-inventory -i inventory.yml --list >first
ansible-inventory -i inventory.yml --list --export >exported
printf '#!/bin/sh\ncat exported\n' >script && chmod +x script
ansible-inventory -i script --list | diff first - && echo script
for format in yaml toml; do
    ansible-inventory -i inventory.yml --list --export --$format --output out.$format
    ansible-inventory -i out.$format --host w1
done
