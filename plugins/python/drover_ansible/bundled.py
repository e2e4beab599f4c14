"""The plugins that the engine has, for a Python plugin to call or to derive from."""

from collections.abc import Mapping
from typing import Any

from ansible.plugins.action import ActionBase, Result
from ansible.plugins.lookup import LookupBase
from ansible.template import Templar, trust_as_template


class BundledAction(ActionBase):
    """Runs a module whole, with its controller half."""

    _module: str

    def run(self, tmp: object = None, task_vars: Mapping[str, Any] | None = None) -> Result:
        result = super().run(tmp, task_vars)
        return result | self._connection.run_module(self._module, self._task.args, check_mode=self._task.check_mode)


class BundledLookup(LookupBase):
    """Calls a lookup as a template does."""

    _lookup: str

    def run(self, terms: list[Any], variables: Mapping[str, Any] | None = None, **kwargs: Any) -> list[Any]:
        if not all(map(str.isidentifier, kwargs)):
            raise TypeError(f"the options of the lookup '{self._lookup}' must have plain names")
        arguments = [
            "_lookup",
            *(f"_terms[{position}]" for position in range(len(terms))),
            *(f"{name}=_options['{name}']" for name in kwargs),
        ]
        given = {"_lookup": self._lookup, "_terms": list(terms), "_options": kwargs}
        expression = trust_as_template(f"query({', '.join(arguments)})")
        return list(Templar(self._loader, variables).evaluate_expression(expression, local_variables=given))
