# Builds the repository `case`, and an empty rpm database.

# Each line of input is a package: name, version, and tags with `;` between them.
build() {
    printf 'Name: all\nVersion: 1\nRelease: 1\nSummary: -\nLicense: MIT\nBuildArch: noarch\n%%description\n' >all.spec
    while read -r name version tags; do
        printf '%%package -n %s\nSummary: -\nVersion: %s\n' "$name" "$version"
        printf '%s\n%%description -n %s\n%%files -n %s\n' "$tags" "$name" "$name" | tr ';' '\n'
    done >>all.spec
    rpmbuild --quiet -bb --define '_rpmdir /case/repository' --define '_build_name_fmt %%{NAME}-%%{VERSION}.rpm' all.spec
}

build <<END
apple 1.0
pear 1.0
pie 1.0 Requires: flour;Recommends: cream
flour 1.0
cream 1.0
knife 1.0 Provides: cutlery
soup 1.0 Requires: unicorn
END
build <<END
apple 2.0
pear 2.0
END
createrepo_c --quiet --no-database repository
rpm --initdb
zypper --quiet addrepo --no-gpgcheck /case/repository case
zypper --quiet refresh
