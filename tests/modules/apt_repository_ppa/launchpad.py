"""Says that the third key signs every archive of `toys`, and logs what it was asked."""

import http.server
import json
import pathlib
import ssl


class Launchpad(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        pathlib.Path("/case/asked").write_text(f"{self.headers['Host']}{self.path}\n")
        body = json.dumps({"signing_key_fingerprint": pathlib.Path("/srv/keys/three.id").read_text()})
        self.send_response(200 if "~toys/" in self.path else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("server.pem", "server.key")
server = http.server.HTTPServer(("127.0.0.1", 443), Launchpad)
server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
