# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
for version in 1.0 1.1 2.0; do package stable toy $version 'Depends: toy-library\nRecommends: manual\n'; done
package stable toy-library 1.0
package stable manual 1.0
package stable rival 1.0 'Conflicts: toy\n'
package stable mailer 1.0 'Provides: agent, sender\n'
package stable poster 1.0 'Provides: sender\n'
package stable foreign 1.0 '' mips
mkdir -p tree/DEBIAN
printf '#!/bin/sh\n/usr/sbin/policy-rc.d\necho "policy $?" >/case/log\n' >tree/DEBIAN/postinst
chmod 755 tree/DEBIAN/postinst
package stable daemon 1.0
package backports toy 3.0
publish stable
publish backports 'NotAutomatic: yes\n'
printf '#!/bin/sh\nexit 7\n' >/usr/sbin/policy-rc.d
apt-get update -qq
