# Builds a repository with a group and a module.
mkdir -p /etc/yum.repos.d

# Each line of input is a package: its name, and tags with `;` between them.
build() {
    printf 'Name: all\nVersion: 1.0\nRelease: 1\nSummary: -\nLicense: MIT\nBuildArch: noarch\n%%description\n' >all.spec
    while read -r name tags; do
        printf '%%package -n %s\nSummary: -\n%s\n' "$name" "$tags" | tr ';' '\n'
        printf '%%description -n %s\n%%files -n %s\n' "$name" "$name"
    done >>all.spec
    rpmbuild --quiet -bb --define '_rpmdir /case/main' --define '_build_name_fmt %%{NAME}-%%{VERSION}.rpm' all.spec
}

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
