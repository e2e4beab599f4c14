from ansible.playbook.task import Task


class Handler(Task):
    def __repr__(self) -> str:
        return f"HANDLER: {self.get_name()}"
