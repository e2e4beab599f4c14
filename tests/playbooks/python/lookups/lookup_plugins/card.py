from ansible.errors import AnsibleLookupError, AnsibleUndefinedVariable
from ansible.plugins.loader import lookup_loader
from ansible.plugins.lookup import LookupBase
from ansible.template import trust_as_template


class LookupModule(LookupBase):
    def run(self, terms, variables=None, **kwargs):
        path = self.find_file_in_search_path(variables, "files", terms[0], ignore_missing=True)
        if path is None:
            raise AnsibleLookupError(f"there is no card {terms[0]}")
        text = self._loader.get_text_file_contents(path).strip()
        changed = variables.copy()
        changed["dish"] = "stew"
        templar = self._templar.copy_with_new_env(available_variables=changed)
        try:
            self._templar.copy_with_new_env(available_variables={}).template(trust_as_template("{{ host }}"))
        except AnsibleUndefinedVariable:
            alone = "undefined"
        items = lookup_loader.get("items", loader=self._loader, templar=self._templar)
        return [
            {
                "is_plain_text_left": templar.template(text) == text,
                "rendered": templar.template(trust_as_template(text)),
                "expression": templar.evaluate_expression(trust_as_template("[dish, host | length]")),
                "backslash": templar.template(trust_as_template(r"{{ 'a\nb' | length }}")),
                "alone": alone,
                "host": variables["host"],
                "absent": variables.get("absent", "nothing"),
                "items": items.run([[1, 2], [3]], variables=variables),
            }
        ]
