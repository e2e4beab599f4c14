# Builds a repository with packages that can't be installed.
# shellcheck source=tests/modules/shared/rpm-packages/build.sh
. ./build.sh

build <<END
bean
soup Requires: unicorn
rotten %pre -n rotten -p <lua>;error("rotten")
END
createrepo_c --quiet --no-database main
printf '[case]\nname=Case\nbaseurl=file:///case/main\ngpgcheck=0\n' >/etc/yum.repos.d/case.repo
rpm --initdb
