show() { sed -E 's/[0-9a-f]{64}/DIGEST/; s|/usr/bin/|/bin/|'; }
run() { drover playbook site.yml "$@" | grep -vE '^(Origin|PLAY|$| *[0-9]+ | +\^)' | show; }

run
run --trust note,stamp --audit audit.log
grep -c open-sesame audit.log || true
rm note stamp
drover plugin grant --from-audit audit.log | show
run --check
ls note 2>/dev/null || echo "nothing was written"
run
run
stat -c '%a %n' note && cat note stamp

echo '# changed' >>module_utils/notes.py
run | grep -o 'note.py has changed since it was granted' | uniq
