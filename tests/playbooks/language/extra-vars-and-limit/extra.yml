a: from-file
