port: 8000
