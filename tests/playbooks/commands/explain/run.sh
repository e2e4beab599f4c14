#!/bin/sh
drover explain port --host web1 -i inventory.ini
drover explain port --host web1 -i inventory.ini site.yml
drover explain url --host web1 -i inventory.ini -e port=1
drover explain prot --host web1 -i inventory.ini || echo "undefined: $?"
drover explain port --host web2 -i inventory.ini || echo "no host: $?"
