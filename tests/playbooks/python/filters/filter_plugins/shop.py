from collections import OrderedDict

import jinja2
from ansible.errors import AnsibleFilterError
from ansible.plugins.filter.core import combine, to_bool, to_nice_yaml
from ansible.template import accept_args_markers
from ansible.utils.display import Display

display = Display()


def price(text):
    try:
        return int(text)
    except ValueError as error:
        raise AnsibleFilterError("not a price.") from error


@accept_args_markers
def or_free(value):
    return "free" if isinstance(value, jinja2.Undefined) else value


@jinja2.pass_environment
def keep(environment, items, test, *arguments):
    return (item for item in items if environment.tests[test](item, *arguments))


@jinja2.pass_context
def shout(context, text):
    display.vvv("shouting")
    return context.environment.filters["upper"](text)


class FilterModule:
    def filters(self):
        return {
            "price": price,
            "or_free": or_free,
            "keep": keep,
            "shout": shout,
            "shelves": lambda stock: OrderedDict(names=stock.keys(), pairs=stock.items(), rows=range(2)),
            "restock": lambda old, new: to_nice_yaml(combine(old, new, recursive=True, list_merge="append_rp")),
            "is_open": to_bool,
        }
