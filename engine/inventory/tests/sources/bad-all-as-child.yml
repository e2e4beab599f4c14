g: {children: {all: }}
