from drover_ansible.running import Partial


class Role(Partial):
    def __init__(self, name: str) -> None:
        self._name = name
        self._role_name = name.split(".", 2)[2] if name.count(".") >= 2 else name

    def get_name(self, include_role_fqcn: bool = True) -> str:
        return self._name if include_role_fqcn else self._role_name

    def __repr__(self) -> str:
        return self._name
