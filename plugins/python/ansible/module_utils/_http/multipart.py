"""Bodies of type `multipart/form-data`."""

from __future__ import annotations

import base64
import mimetypes
import os
from collections.abc import Mapping
from typing import Any

from ansible.module_utils.common.text.converters import to_bytes

_QUOTED = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


def _guess_type(filename: str) -> str:
    # Python's own table: `mimetypes.guess_type` would read files under /etc.
    suffix = os.path.splitext(filename)[1].lower()
    return mimetypes.types_map.get(suffix, "application/octet-stream")


def _encode(content: bytes, encoding: str | None) -> tuple[list[str], bytes]:
    if encoding is None:
        return [], content
    if encoding == "base64":
        return ["Content-Transfer-Encoding: base64"], b"\r\n".join(base64.encodebytes(content).split())
    if encoding == "7or8bit":
        return [f"Content-Transfer-Encoding: {'7bit' if content.isascii() else '8bit'}"], content
    raise ValueError(f"multipart_encoding must be base64 or 7or8bit, not {encoding!r}")


def _part(name: str, field: Any) -> bytes:
    if isinstance(field, str):
        field = {"content": field, "mime_type": "text/plain"}
    elif not isinstance(field, Mapping):
        raise TypeError(f"value must be a string, or mapping, cannot be type {type(field).__name__}")
    filename, content = field.get("filename"), field.get("content")
    if not filename and content is None:
        raise ValueError("at least one of filename or content must be provided")
    if filename and not content:
        with open(filename, "rb") as file:
            content, filename = file.read(), os.path.basename(filename)
    headers, body = _encode(to_bytes(content), field.get("multipart_encoding"))
    disposition = f'form-data; name="{name.translate(_QUOTED)}"'
    if filename:
        disposition += f'; filename="{filename.translate(_QUOTED)}"'
    headers.append(f"Content-Type: {field.get('mime_type') or _guess_type(filename or '')}")
    headers.append(f"Content-Disposition: {disposition}")
    return b"\r\n".join([*map(to_bytes, headers), b"", body])


def prepare_multipart(fields: Mapping[str, Any]) -> tuple[str, bytes]:
    """Return a content type and a body. A field is text, or a mapping with `content`, `filename` or both."""
    if not isinstance(fields, Mapping):
        raise TypeError(f"Mapping is required, cannot be type {type(fields).__name__}")
    boundary = f"----AnsibleFormBoundary{os.urandom(16).hex()}"
    divider = f"--{boundary}".encode()
    parts = [b"%s\r\n%s\r\n" % (divider, _part(name, fields[name])) for name in sorted(fields)]
    return f"multipart/form-data; boundary={boundary}", b"".join([*parts, divider, b"--\r\n"])
