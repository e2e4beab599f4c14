"""As in Ansible, only text that a plugin has marked is a template."""


class TrustedText(str):
    """Text that may be rendered as a template. What is made from it is plain again."""

    __slots__ = ()
