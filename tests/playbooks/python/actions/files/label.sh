#!/bin/sh
echo "$(cat "$1") $(cat)"
exit 3
