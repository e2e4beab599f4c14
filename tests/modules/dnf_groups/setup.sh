# Builds a repository with a group and a module.
# shellcheck source=tests/modules/shared/rpm-packages/build.sh
. ./build.sh

build <<END
bean
leek
mango
pie Requires: flour
flour
END
cat >groups.xml <<END
<comps>
  <group><id>vegetables</id><name>Fresh Vegetables</name><packagelist>
    <packagereq type="mandatory">bean</packagereq><packagereq type="default">leek</packagereq>
  </packagelist></group>
  <environment><id>garden</id><name>Kitchen Garden</name><grouplist><groupid>vegetables</groupid></grouplist></environment>
</comps>
END
cat >modules.yaml <<END
---
document: modulemd
version: 2
data:
  name: tropics
  stream: "1"
  version: 1
  context: c0ffee
  arch: noarch
  summary: Fruit
  description: Fruit
  license: {module: [MIT]}
  profiles: {basket: {rpms: [mango]}}
...
END
createrepo_c --quiet --no-database --groupfile /case/groups.xml main
modifyrepo_c --mdtype modules modules.yaml main/repodata
printf '[case]\nname=Case\nbaseurl=file:///case/main\ngpgcheck=0\n' >/etc/yum.repos.d/case.repo
rpm --initdb
dnf --quiet --assumeyes install pie
