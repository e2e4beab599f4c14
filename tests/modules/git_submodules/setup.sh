export GIT_AUTHOR_DATE=2020-01-01T00:00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
git config --global user.name Author
git config --global user.email author@example.org
git config --global init.defaultBranch main
git config --global protocol.file.allow always
git init -q library
commit library one
git init -q origin
git -C origin submodule -q add /case/library lib
commit origin one
