"""Serves /case/www, and answers that show what was asked. It is a proxy too."""

import gzip
import json
import socketserver
import ssl
import threading
from hashlib import md5
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

SHOWN = ("Authorization", "Cache-Control", "Content-Type", "Cookie", "Host", "User-Agent", "X-Note")
NAMES = {
    "/named": 'filename="../given.txt"',
    "/twice": "filename*=UTF-8''second.txt; FileName=\"first; one.txt\"",
}


def digest(*parts):
    return md5(":".join(parts).encode()).hexdigest()


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_response(self, code, message=None):
        self.send_response_only(code)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def knows_password(self):
        scheme, _, rest = self.headers.get("Authorization", "").partition(" ")
        if scheme != "Digest":
            return rest == "YWRhOnNlc2FtZQ=="
        said = parse_keqv_list(parse_http_list(rest))
        request = digest(self.command, self.path)
        return said["response"] == digest(digest("ada:r:sesame"), "n", said["nc"], said["cnonce"], "auth", request)

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if self.path in ("/basic", "/digest") and not self.knows_password():
            asked = 'Basic realm="r"' if self.path == "/basic" else 'Digest realm="r", nonce="n", qop="auth"'
            self.reply(401, WWW_Authenticate=asked)
        elif self.path in ("/basic", "/digest"):
            self.reply(200, b"welcome")
        elif self.path.startswith("/redirect/"):
            self.reply(int(self.path[-3:]), Location="/echo", Set_Cookie="visit=1; Path=/")
        elif self.path in NAMES:
            self.reply(200, b"named\n", Content_Disposition=f"attachment; {NAMES[self.path]}")
        elif self.path == "/packed":
            self.reply(200, gzip.compress(b"unpacked\n", mtime=0), Content_Encoding="gzip")
        elif self.path == "/short":
            self.reply(200, b"half", Content_Length=8)
        elif self.path == "/gone":
            self.reply(410, b'{"why": "old"}', Content_Type="application/json")
        elif "/echo" in self.path:
            seen = {name: self.headers[name] for name in SHOWN if name in self.headers}
            seen.update(line=f"{self.command} {self.path}", body=body)
            self.reply(200, json.dumps(seen).encode(), Content_Type="application/json")
        elif self.command == "HEAD":
            super().do_HEAD()
        else:
            super().do_GET()

    do_GET = do_HEAD = do_POST = do_PUT = answer


def secure(port, name="leaf", **options):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(f"/case/{name}.pem", f"/case/{name}.key")
    context.load_verify_locations("/case/authority.pem")
    context.verify_mode = options.get("clients", ssl.CERT_NONE)
    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    return server


for server in (
    ThreadingHTTPServer(("127.0.0.1", 8080), Handler),
    secure(8443),
    secure(8445, "own"),
    secure(8444, clients=ssl.CERT_REQUIRED),
    socketserver.UnixStreamServer("/case/web.sock", Handler),
):
    threading.Thread(target=server.serve_forever).start()
