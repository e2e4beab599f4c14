# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
for name in toy toy-library compiler build-essential spare; do package stable $name 2.0; done
package loose needy 1.0 'Depends: spare\n'
publish stable
mkdir /srv/sources
printf 'Package: toy\nBinary: toy\nVersion: 2.0\nArchitecture: all\nBuild-Depends: compiler\n' >/srv/sources/Sources
echo 'deb-src [trusted=yes] file:/srv/sources ./' >>/etc/apt/sources.list
apt-get update -qq
