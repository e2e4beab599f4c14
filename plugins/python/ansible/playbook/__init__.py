import os

from drover_ansible.running import Partial


class Playbook(Partial):
    def __init__(self, path: str) -> None:
        self._file_name = path

    @property
    def _basedir(self) -> str:
        return os.path.dirname(self._file_name)
