# Builds packages for `repository`, and newer ones in `later`.
mkdir -p repository later /var/lib/pacman /var/cache/pacman/pkg

# Usage: build FOLDER NAME VERSION [FIELD...]
build() {
    folder=$1 name=$2 version=$3
    shift 3
    mkdir -p "tree/$name/etc"
    echo "$version" >"tree/$name/etc/$name.conf"
    printf '%s\n' "pkgname = $name" "pkgver = $version" 'arch = any' 'size = 1' "backup = etc/$name.conf" "$@" \
        >"tree/$name/.PKGINFO"
    tar -czf "$folder/$name-$version-any.pkg.tar.gz" -C "tree/$name" .PKGINFO "etc/$name.conf"
}

build repository apple 1.0-1 'group = fruit'
build repository pear 1.0-1 'group = fruit'
build repository pie 1.0-1 'depend = flour'
build repository flour 1.0-1
build repository knife 1.0-1 'provides = cutlery'
build later apple 2.0-1 'group = fruit'
build later pear 2.0-1 'group = fruit'
build . homemade 1.0-1
build . base 1.0-1
build . library 1.0-1
printf '[options]\nArchitecture = auto\nSigLevel = Never\n' >/etc/pacman.conf
mkdir synced

# Ansible fails unless there is a package of each reason.
pacman --upgrade --noconfirm base-1.0-1-any.pkg.tar.gz
pacman --upgrade --noconfirm --asdeps library-1.0-1-any.pkg.tar.gz
