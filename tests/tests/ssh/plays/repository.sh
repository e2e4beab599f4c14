#!/bin/sh
# Makes a folder of small packages apt's only source.
set -eu
mkdir -p /srv/repository && cd /srv/repository

package() {
    mkdir -p tree/DEBIAN
    printf 'Package: %s\nVersion: %s\nArchitecture: all\nMaintainer: -\nDescription: -\n%b' "$@" >tree/DEBIAN/control
    file=$1_$2.deb
    dpkg-deb --build tree "$file"
    cat tree/DEBIAN/control >>Packages
    printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' "$file" "$(wc -c <"$file")" "$(sha256sum <"$file")" >>Packages
}
package toy 1.0 'Depends: toy-library\n'
package toy 2.0 'Depends: toy-library\n'
package toy 3.0 ''
package toy-library 1.0 ''
package toy-mailer 1.0 'Provides: toy-agent\n'

rm -rf /etc/apt/sources.list.d/* /etc/apt/apt.conf.d/* /var/lib/apt/lists/*
echo 'deb [trusted=yes] file:/srv/repository ./' >/etc/apt/sources.list
printf 'Package: toy\nPin: version 3.0\nPin-Priority: -1\n' >/etc/apt/preferences.d/toy
