from drover_ansible.bundled import BundledAction


class ActionModule(BundledAction):
    _module = "ansible.builtin.copy"
