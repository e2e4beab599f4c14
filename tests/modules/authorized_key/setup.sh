useradd -m -u 4100 -U alice
mkdir /case/web /case/elsewhere
printf 'ssh-ed25519 AAAAweb1\nssh-rsa AAAAweb2 second\n' >/case/web/alice.keys
python3 -m http.server --bind 127.0.0.1 --directory /case/web 8080 >/dev/null 2>&1 &
until ss -ltn | grep -q :8080; do sleep 0.05; done
