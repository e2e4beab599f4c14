"""Ansible has no public name for what `accept_args_markers` lets in, so plugins import this one."""

from drover_ansible.values import Missing

Marker = Missing
