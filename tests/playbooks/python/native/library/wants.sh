#!/bin/sh
# WANT_JSON
cat "$1"
