token: s3cret
