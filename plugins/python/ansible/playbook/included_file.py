from ansible.inventory.host import Host
from ansible.playbook.task import Task
from drover_ansible.running import Partial


class IncludedFile(Partial):
    def __init__(self, source: str, task: Task, hosts: list[Host], label: object) -> None:
        self._filename = source
        self._task = task
        self._hosts = hosts
        self._vars = {} if label is None else {"_ansible_item_label": label}
