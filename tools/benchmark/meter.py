"""meter.py FILE COMMAND...: relays a command's pipes, and keeps the bytes sent and the round trips in FILE.

Replies are held until the controller has been silent for a while, so it sends all that it can without them.
"""

import os
import select
import subprocess
import sys
from pathlib import Path

SILENCE_SECONDS = 1.5


def main() -> None:
    child = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin and child.stdout
    sent, trips, is_asked, held = 0, 0, False, b""
    while True:
        ready, _, _ = select.select([0, child.stdout.fileno()], [], [], SILENCE_SECONDS)
        if 0 in ready:
            if not (request := os.read(0, 1 << 16)):
                return
            child.stdin.write(request)
            child.stdin.flush()
            sent, is_asked = sent + len(request), True
        if child.stdout.fileno() in ready:
            if not (reply := os.read(child.stdout.fileno(), 1 << 16)):
                return
            held += reply
        if held and not ready:
            trips, is_asked = trips + is_asked, False
            Path(sys.argv[1]).write_text(f"{sent} {trips}")
            sys.stdout.buffer.write(held)
            sys.stdout.buffer.flush()
            held = b""


if __name__ == "__main__":
    main()
