plugin_routing:
  modules:
    old_name: {redirect: acme.tools.greet}
    gone: {tombstone: {warning_text: Use greet.}}
  module_utils:
    old_words: {redirect: acme.tools.words}
  filter:
    yell: {redirect: acme.tools.shout}
