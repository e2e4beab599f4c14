motd_text: Welcome
