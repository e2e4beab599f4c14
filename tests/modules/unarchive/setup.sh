# shellcheck source=tests/modules/shared/archive-tree/tree.sh
. ./tree.sh
mkdir files
tar --sort=name -C tree -cf app.tar app
gzip -nc app.tar >files/app.tar.gz
bzip2 -k app.tar
xz -0 -k app.tar
zstd -q app.tar
cp app.tar.xz nameless
echo text | gzip -n >text.gz
: >empty.tar
tar -cf nothing.tar -T /dev/null
python3 -c '
import http.server, os
server = http.server.HTTPServer(("127.0.0.1", 8080), http.server.SimpleHTTPRequestHandler)
if not os.fork():
    server.serve_forever()
' >/dev/null 2>&1
