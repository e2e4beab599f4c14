from ansible.plugins.lookup import LookupBase

DOCUMENTATION = """
name: menu
short_description: Gives its own options.
options:
  _terms: {description: Not used., required: true}
  cook: {description: Who cooks., type: str, required: true, aliases: [chef]}
  guests:
    description: How many eat.
    type: int
    default: 2
    ini: [{section: menu, key: guests}]
    vars: [{name: menu_guests}]
  course:
    description: What is served.
    choices: [soup, roast, cake]
    default: soup
    env: [{name: OLD_MENU_COURSE}, {name: MENU_COURSE}]
    ini: [{section: menu, key: course}]
  sides: {description: What comes with it., type: list, default: []}
"""


class LookupModule(LookupBase):
    def run(self, terms, variables=None, **kwargs):
        self.set_options(var_options=variables, direct=kwargs)
        return [[self.get_option(name) for name in ("cook", "guests", "course", "sides")]]
