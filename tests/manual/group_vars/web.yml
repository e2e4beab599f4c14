http_port: 8000
