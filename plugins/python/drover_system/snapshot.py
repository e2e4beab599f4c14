"""What is imported once, during the build, and what each instance must do for itself."""

import gc
import importlib
import os
import random
import sys
import time

from drover_system import absent, importer, state

# What most plugins import. The rest of the standard library is unpacked when it is needed.
_COMMON = """
    base64 binascii configparser copy csv dataclasses datetime difflib filecmp fnmatch glob gzip hashlib hmac
    http.cookiejar ipaddress json operator pathlib runpy shlex string textwrap traceback typing urllib.parse
    xml.etree.ElementTree distro jinja2 markupsafe six yaml
"""


def fill() -> None:
    folders = [
        os.path.dirname(os.path.dirname(importlib.import_module(name).__file__ or "")) for name in ("json", "yaml")
    ]
    api = importlib.import_module("ansible").__path__[0]
    for name in (*_COMMON.split(), *(name for name, _ in importer.modules_in(api, "ansible."))):
        importlib.import_module(name)
    for folder in folders:
        importer.archive(folder)
    gc.collect()
    # A collection would otherwise touch, and so copy, every page of the snapshot.
    gc.freeze()


def start() -> None:
    if state.is_running:
        return
    state.is_running = True
    sys.addaudithook(absent.refuse_wasi)
    importer.start()
    random.seed()
    time.tzset()
