# Replaces this shell with the agent. The controller puts assignments to these before the script:
#
#   drover_marker  starts each line that is meant for the controller, unlike a login's own noise
#   drover_agents  for each agent, four words: its `uname -sm`, its file name and its size in bytes
#   drover_first   the preferred place for the cache, or nothing
#   drover_reuse   "yes" if a cached agent may be used
#
# Under sudo the script comes on stdin. It is wrapped in one compound command, and the controller
# sends no more until it is asked, so the shell's read-ahead swallows nothing. Variables have a
# prefix because one that the login exports would reach modules with our value.

drover_say() {
    echo "$drover_marker $*"
}

# Enters the cache under $1, if only this user can write to it. The checks come after `cd`, and all
# later paths are relative, so whoever can write to a parent folder gains nothing by swapping it.
drover_enter() {
    case $1 in
    '') return 1 ;;
    '~' | '~/'* | '$HOME' | '$HOME/'*)
        # `nobody` has no home, and sudo can leave HOME pointing at the login user's.
        [ -O "${HOME-}" ] || return 1
        case $1 in
        */*) set -- "$HOME/${1#*/}" ;;
        *) set -- "$HOME" ;;
        esac
        ;;
    /*) ;;
    '~'* | '$'*) return 1 ;;
    *) set -- "$drover_start/$1" ;;
    esac
    set -- "$1/drover-$drover_uid"
    # Parents get the usual mode, since other users may need their own cache beside this one.
    [ -d "$1" ] || { mkdir -p "${1%/*}/" && mkdir -m 700 "$1"; }
    cd -P "$1" && [ -O . ] && [ "${PWD##*/}" = "drover-$drover_uid" ] || return 1
    case $(ls -ldn .) in
    d????-??-*) return 0 ;;
    *) return 1 ;;
    esac
}

# Fails on a file system that is read-only or mounted noexec, or has no room for the agent.
drover_probe() {
    echo '#!/bin/sh' >"$drover_part" && chmod 700 "$drover_part" && "./$drover_part" &&
        printf "%${drover_size}s" '' >>"$drover_part" && return
    rm -f "$drover_part"
    return 1
}

# The agent gets its name only once it is whole, so first contacts can overlap or be cut short.
drover_download() {
    trap 'rm -f "$drover_part"' EXIT
    trap 'exit 1' HUP INT PIPE TERM
    if command -v gzip >/dev/null; then
        drover_say send gzip "$drover_position"
    else
        drover_say send plain "$drover_position"
    fi
    read -r drover_format drover_count || exit 1
    if [ "$drover_format" = gzip ]; then
        head -c "$drover_count" | gzip -dc >"$drover_part" || exit 1
    else
        head -c "$drover_count" >"$drover_part" || exit 1
    fi
    if [ "$(($(wc -c <"$drover_part")))" != "$drover_size" ]; then
        echo "the upload was cut short" >&2
        exit 1
    fi
    # An agent that is newer than this mark has been changed since.
    echo >"whole-$drover_agent" && mv -f "$drover_part" "$drover_agent" || exit 1
    trap - EXIT HUP INT PIPE TERM
}

drover_choose() {
    drover_found=$(uname -sm) || exit 1
    drover_position=0
    while [ $# -gt 0 ]; do
        drover_agent=$3
        drover_size=$4
        [ "$drover_found" != "$1 $2" ] || return 0
        drover_position=$((drover_position + 1))
        shift 4
    done
    drover_say platform "$drover_found"
    exit 1
}

drover_is_cached() {
    [ -x "$drover_agent" ] && [ -f "whole-$drover_agent" ] && ! [ "$drover_agent" -nt "whole-$drover_agent" ]
}

drover_run() {
    drover_say start "$1" "$drover_position"
    PWD=$drover_start
    unset OLDPWD
    exec "./$drover_agent" "$drover_start"
}

drover_say shell
drover_start=$PWD
drover_uid=$(id -u) || exit 1
drover_part=part-$drover_marker
drover_choose $drover_agents

for drover_place in "$drover_first" '~/.cache' /var/tmp /tmp /dev/shm; do
    drover_enter "$drover_place" 2>/dev/null || continue
    if [ "$drover_reuse" = yes ] && drover_is_cached; then
        drover_run cached
    fi
    drover_probe 2>/dev/null || continue
    drover_download
    drover_run new
done

drover_say homeless
exit 1
