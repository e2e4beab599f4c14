from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        return self._execute_module("note", {"path": "stamp", "text": task_vars["inventory_hostname"]})
