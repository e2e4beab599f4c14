#!/bin/sh
drover galaxy install -r requirements.yml --locked >/dev/null
drover playbook site.yml
cat note
