# shellcheck source=tests/modules/shared/apt-repository/repository.sh
. ./repository.sh
package stable toy 1.0
publish stable
package extra game 1.0
printf '## Ours\n\ndeb   http://127.0.0.1/one  stable main # why\n#deb http://127.0.0.1/off stable main\n' \
    >/etc/apt/sources.list.d/mixed.list
printf 'Types: deb\nURIs: http://127.0.0.1/new\nSuites: stable\nComponents: main\n' >/etc/apt/sources.list.d/new.sources
