python3 -c '
import socket
server = socket.create_server(("127.0.0.1", 7000))
open("listening", "w").write("ready on port 7000\n")
held = [socket.create_connection(("127.0.0.1", 7000), source_address=("127.0.0.9", 0)), server.accept()]
while True:
    with server.accept()[0] as client:
        client.send(b"hello 42\n")
' >/dev/null 2>&1 &
until [ -e listening ]; do sleep 0.05; done
