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
