from ansible.playbook.task import Task


class TaskInclude(Task):
    """`include_tasks` or `include_role`."""
