module example.com/json_setting

go 1.26

require drover v0.0.0

replace drover => ./.drover/sdk/go
