#!/bin/sh
drover check repository || echo "exit $?"
drover check repository/fine.yml --json
drover check repository/roles/unused
[ ! -e ran ] && [ ! -e repository/ran ]
