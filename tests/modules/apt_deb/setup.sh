# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
for name in toy-library manual engine; do package stable $name 1.0; done
package stable mailer 1.0 'Provides: agent\n'
publish stable
for version in 1.0 2.0 3.0; do
    package loose toy $version 'Depends: missing | toy-library (>= 1.0), agent\nRecommends: manual\n'
done
package loose needy 1.0 'Depends: engine (>= 2)\n'
package loose rival 1.0 'Conflicts: toy\n'
package loose fresh 1.0
apt-get update -qq
python3 -m http.server --bind 127.0.0.1 --directory /srv/loose 8000 >/dev/null 2>&1 &
until ss -ltn | grep -q :8000; do sleep 0.1; done
