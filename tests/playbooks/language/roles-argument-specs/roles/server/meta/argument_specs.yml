argument_specs:
  main:
    short_description: Serves a site
    options:
      number: {type: int, required: true}
      scheme: {choices: [http, https], default: http}
      owner:
        type: dict
        options:
          name: {required: true}
