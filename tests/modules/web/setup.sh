key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
# shellcheck disable=SC2086 # Several options.
{
    openssl req -x509 $key -keyout authority.key -out authority.pem -subj /CN=authority
    openssl req -x509 $key -keyout leaf.key -out leaf.pem -subj /CN=localhost -CA authority.pem -CAkey authority.key \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
    openssl req -x509 $key -keyout own.key -out own.pem -subj /CN=localhost
} 2>/dev/null
mkdir www out
echo one >www/tool.txt
(cd www && sha256sum ./tool.txt >SUMS)
touch -d 2020-01-01 www/*
(cd www && exec python3 ../server.py >/dev/null 2>&1) &
until [ -e web.sock ]; do sleep 0.05; done
