from ansible.plugins.callback.default import CallbackModule as Default

DOCUMENTATION = """
name: diary
type: stdout
short_description: The default output, with a diary after it.
extends_documentation_fragment: [default_callback, result_format_callback]
options:
  title:
    description: The diary's heading.
    default: DIARY
    ini: [{section: callback_diary, key: title}]
"""


class CallbackModule(Default):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "diary"

    def __init__(self):
        super().__init__()
        self.entries = []

    def v2_playbook_on_task_start(self, task, is_conditional):
        self.entries.append(f"start {task.name!r} {task.action} {sorted(task.tags)}")
        super().v2_playbook_on_task_start(task, is_conditional)

    def v2_runner_on_ok(self, result):
        self.entries.append(f"ok {result._host.get_name()} {result._task.get_name()} changed={result.is_changed()}")
        super().v2_runner_on_ok(result)

    def v2_runner_item_on_ok(self, result):
        self.entries.append(f"item {self._get_item_label(result.result)}")
        super().v2_runner_item_on_ok(result)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.entries.append(f"failed {result.host.name} {result.result['msg']} ignored={ignore_errors}")

    def v2_playbook_on_stats(self, stats):
        super().v2_playbook_on_stats(stats)
        self._display.banner(self.get_option("title"))
        for entry in self.entries:
            self._display.display(entry)
        self._display.display(self._dump_results(stats.summarize("web")))
