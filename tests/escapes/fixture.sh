#!/bin/sh
# Fills the current folder with what a case may be granted, and what it must never reach.
mkdir granted granted/inner granted-not outside
echo "$CANARY" | tee outside/secret >granted-not/secret
echo public >granted/file
ln -s "$PWD/outside/secret" granted/absolute
ln -s ../outside granted/relative
ln -s ../outside/new granted/dangling
ln -s "$PWD/granted/file" granted/fair
ln -s granted alias
mkfifo granted/pipe
