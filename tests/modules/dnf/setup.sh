# Builds the repositories `main` and `extra`, and an empty rpm database.
mkdir -p /case/main /case/extra /etc/yum.repos.d

# Each line of input is a package: name, [epoch:]version, and tags with `;` between them.
specification() {
    printf 'Name: all\nVersion: 1\nRelease: 1\nSummary: -\nLicense: MIT\nBuildArch: noarch\n%%description\n'
    printf '%%install\nmkdir -p %%buildroot/opt\ntouch %%buildroot/opt/knife\n'
    while read -r name version tags; do
        printf '%%package -n %s\nSummary: -\nVersion: %s\n' "$name" "${version#*:}"
        case $version in *:*) echo "Epoch: ${version%:*}" ;; esac
        printf '%s\n%%description -n %s\n%%files -n %s\n' "$tags" "$name" "$name" | tr ';' '\n'
        [ "$name" != knife ] || echo /opt/knife
    done
}

build() {
    specification >all.spec
    rpmbuild --quiet -bb --define "_rpmdir /case/$1" --define '_build_name_fmt %%{NAME}-%%{VERSION}.rpm' \
        --define '_unpackaged_files_terminate_build 0' --define '__spec_install_post %nil' all.spec
}

build main <<END
apple 1.0
pear 1.0
plum 2:1.0
pie 1.0 Requires: flour;Recommends: cream
flour 1.0
cream 1.0
knife 1.0 Provides: cutlery
bean 1.0
leek 1.0
a-package-whose-name-is-far-too-long-for-one-line-of-a-table-on-a-terminal 1.0
END
build main <<END
apple 1.1
pear 1.1
plum 2:1.1
END
build main <<END
apple 2.0
END
build extra <<END
scallion 1.0 Obsoletes: leek < 2
END

cat >updateinfo.xml <<END
<updates><update type="security"><id>FIX-1</id><title>-</title><pkglist><collection>
  <package name="apple" epoch="0" version="1.1" release="1" arch="noarch"><filename>-</filename></package>
</collection></pkglist></update></updates>
END
createrepo_c --quiet --no-database main
createrepo_c --quiet --no-database extra
modifyrepo_c updateinfo.xml main/repodata

cat >/etc/yum.repos.d/case.repo <<END
[main-packages]
name=Main
baseurl=file:///case/main
gpgcheck=0
[extra]
name=Extra
baseurl=file:///case/extra
gpgcheck=0
enabled=0
END
rpm --initdb
