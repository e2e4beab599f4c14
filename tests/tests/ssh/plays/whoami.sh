#!/bin/sh
echo "script as $(id -un) for $1"
