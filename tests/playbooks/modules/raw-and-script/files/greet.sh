#!/bin/sh
echo "$GREETING, $1 in $(pwd)"
exit "${2:-0}"
