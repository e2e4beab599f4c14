# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
package stable toy 1:1.0-2
package stable foreign 1.0 '' mips
package stable gone 1.0
package loose local 1.0
package loose unpacked 1.0
publish stable
apt-get update -qq
dpkg -i /srv/stable/*.deb /srv/loose/local_1.0.deb
dpkg --unpack /srv/loose/unpacked_1.0.deb
dpkg -r gone

for epoch in '' 'Epoch: 3'; do
    printf 'Name: toy\nVersion: 1.%s\nRelease: 2\n%s\nSummary: -\nLicense: -\nBuildArch: noarch\n%%description\n%%files\n' \
        "${#epoch}" "$epoch" >toy.spec
    rpmbuild --quiet -bb toy.spec
done
rpm -i --nodeps ~/rpmbuild/RPMS/noarch/*.rpm

mkdir -p /var/lib/pacman/local
echo 9 >/var/lib/pacman/local/ALPM_DB_VERSION
for name in toy plain; do
    mkdir /var/lib/pacman/local/$name-2.0-1
    printf '%%NAME%%\n%s\n\n%%VERSION%%\n2.0-1\n\n%%ARCH%%\nany\n\n' $name >/var/lib/pacman/local/$name-2.0-1/desc
done
printf '%%PROVIDES%%\ngame=1.0\nlibtoy.so=2-64\nfun\n\n' >>/var/lib/pacman/local/toy-2.0-1/desc
