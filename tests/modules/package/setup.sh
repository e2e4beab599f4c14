# shellcheck source=tests/modules/package/repository.sh
. ./repository.sh
package stable toy 1.0
publish stable
apt-get update -qq
