# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
package stable toy 1.0 'Depends: toy-library\n'
package stable toy 2.0 'Depends: engine\n'
package stable game 1.0
package stable game 2.0 'Conflicts: relic\n'
for name in toy-library engine relic; do package stable $name 1.0; done
publish stable
touch -d 2001-01-01 /var/lib/apt/lists
