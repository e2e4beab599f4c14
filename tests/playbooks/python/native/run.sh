run() { drover playbook site.yml -v "$@" | sed -nE 's/"_ansible_[^,}]*,? ?//g; s/[0-9a-f]{64}/DIGEST/g; /^(ok|changed|fatal)/p'; }

echo "Without grants:" && run
echo "Trusted:" && run --trust all --audit audit.log
drover plugin grant --from-audit audit.log >/dev/null
printf '[plugins.pure]\npath = "library/pure.py"\nnative = true\n' >>drover.toml
grep -c 'native = true' drover.toml
echo "Granted:" && run
