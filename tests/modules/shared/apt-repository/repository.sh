# Gives dpkg an empty database, and apt a folder of small packages as its only source.
for folder in /var/lib/dpkg /var/lib/apt /var/cache/apt /etc/apt; do mount -t tmpfs -o mode=755 tmpfs $folder; done
mkdir -p /var/lib/dpkg/info /var/lib/dpkg/updates /var/lib/apt/lists/partial /var/cache/apt/archives/partial
(cd /etc/apt && mkdir apt.conf.d preferences.d sources.list.d trusted.gpg.d)
touch /var/lib/dpkg/status
echo 'Dpkg::Use-Pty "false";' >/etc/apt/apt.conf.d/plain
dpkg --add-architecture mips

# SUITE NAME VERSION [FIELDS [ARCHITECTURE]]. What is in `tree` already goes into the package.
package() {
    mkdir -p tree/DEBIAN tree/etc "/srv/$1"
    printf 'Package: %s\nVersion: %s\nArchitecture: %s\nSection: games\nMaintainer: -\nDescription: -\n%b' \
        "$2" "$3" "${5-all}" "${4-}" >tree/DEBIAN/control
    echo "$3" >"tree/etc/$2.conf"
    echo "/etc/$2.conf" >tree/DEBIAN/conffiles
    file=/srv/$1/$2_$3.deb
    dpkg-deb -Znone --build tree "$file" >/dev/null
    cat tree/DEBIAN/control >>"/srv/$1/Packages"
    printf 'Filename: ./%s\nSize: %s\nSHA256: %.64s\n\n' "$2_$3.deb" "$(wc -c <"$file")" "$(sha256sum <"$file")" \
        >>"/srv/$1/Packages"
    rm -r tree
}

# SUITE [FIELDS]
publish() {
    printf 'Origin: Toys\nSuite: %s\nDate: Sat, 01 Jan 2000 00:00:00 UTC\n%bSHA256:\n %.64s %s Packages\n' \
        "$1" "${2-}" "$(sha256sum <"/srv/$1/Packages")" "$(wc -c <"/srv/$1/Packages")" >"/srv/$1/Release"
    echo "deb [trusted=yes] file:/srv/$1 ./" >>/etc/apt/sources.list
}
