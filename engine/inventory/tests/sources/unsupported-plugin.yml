plugin: constructed
