"""HTTP for plugins, on top of `urllib.request`. As with `basic`, old modules rely on what `*` brings along."""

from __future__ import annotations

import base64
import email.utils
import os
import re
import socket
import ssl
import tempfile
import traceback
import urllib
from typing import Any
from urllib.parse import ParseResult, unquote, urlparse, urlunparse

from ansible.module_utils._http.credentials import basic_auth_header, mask_url
from ansible.module_utils._http.fetch import USER_AGENT, fetch_file, fetch_url, is_fetch_success
from ansible.module_utils._http.multipart import prepare_multipart
from ansible.module_utils._http.redirects import HTTPRedirectHandler
from ansible.module_utils._http.session import Request, open_url
from ansible.module_utils._http.transport import (
    ConnectionError,
    NoSSLError,
    ProxyError,
    SSLValidationError,
    make_context,
)
from ansible.module_utils.basic import missing_required_lib
from ansible.module_utils.common.text.converters import to_bytes, to_native, to_text

HAS_SSL = True
HAS_GZIP = True
HAS_GSSAPI = False


class ParseResultDottedDict(dict[str, Any]):
    """The parts of a URL, as items and as attributes."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.__dict__ = self

    def as_list(self) -> list[Any]:
        return [self.get(name) for name in ParseResult._fields]


def generic_urlparse(parts: ParseResult) -> ParseResultDottedDict:
    names = (*ParseResult._fields, "username", "password", "hostname", "port")
    return ParseResultDottedDict({name: getattr(parts, name) for name in names})


def get_user_agent() -> str:
    return USER_AGENT


def get_response_filename(response: Any) -> str | None:
    name = response.headers.get_param("filename", header="content-disposition")
    if name:
        return os.path.basename(email.utils.collapse_rfc2231_value(name))
    return os.path.basename(unquote(urlparse(response.geturl()).path).rstrip("/")) or None


def parse_content_type(response: Any) -> tuple[str, str, str, str]:
    """Return the media type, its two halves, and the character set."""
    media_type = response.headers.get_content_type().split(",")[0]
    main, _, sub = media_type.partition("/")
    return media_type, main, sub, (response.headers.get_param("charset") or "utf-8").split(",")[0]


def url_argument_spec() -> dict[str, dict[str, Any]]:
    return {
        "url": {"type": "str"},
        "force": {"type": "bool", "default": False},
        "http_agent": {"type": "str", "default": USER_AGENT},
        "use_proxy": {"type": "bool", "default": True},
        "validate_certs": {"type": "bool", "default": True},
        "url_username": {"type": "str"},
        "url_password": {"type": "str", "no_log": True},
        "force_basic_auth": {"type": "bool", "default": False},
        "client_cert": {"type": "path"},
        "client_key": {"type": "path"},
        "use_gssapi": {"type": "bool", "default": False},
    }


def url_redirect_argument_spec() -> dict[str, dict[str, Any]]:
    return {"follow_redirects": {"type": "str", "default": "safe", "choices": ["all", "none", "safe", "urllib2"]}}
