# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
package stable toy 1.0
package stable offered 1.0
publish stable
apt-get update -qq
dpkg -i /srv/stable/toy_1.0.deb
