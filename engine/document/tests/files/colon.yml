msg: note: this
