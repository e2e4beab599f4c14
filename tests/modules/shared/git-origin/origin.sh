export GIT_AUTHOR_DATE=2020-01-01T00:00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
git config --global user.name Author
git config --global user.email author@example.org
git config --global init.defaultBranch main
git init -q origin
commit origin one
git -C origin tag v1
commit origin two
git -C origin tag -am annotated v2
git -C origin checkout -qb topic
commit origin topic
git -C origin checkout -q --detach
commit origin review
git -C origin update-ref refs/review/1 HEAD
git -C origin checkout -q main
commit origin three
