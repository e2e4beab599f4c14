# shellcheck source=tests/modules/shared/git-origin/origin.sh
. ./origin.sh
