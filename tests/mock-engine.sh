#!/bin/sh
# An engine with the fault that $1 names. If there is a $2, it appends its process numbers to that file.
echo $$ >>"${2:-/dev/null}"
while read -r command _; do
    case $command-$1 in
        uci-mute) ;;
        uci-*) printf 'option name Hash type spin default 1 min 1 max 8\nuciok\n' ;;
        isready-*) echo readyok ;;
        go-crash) seq 20 >&2 && printf 'out of \033memory\n' >&2 && exit 7 ;;
        go-hang) sleep 1000 & echo $! >>"${2:-/dev/null}" && wait ;;
        go-flood) exec yes "info string $(printf '%01000d' 0)" ;;
        go-endless-line) exec cat /dev/zero ;;
        go-illegal) echo 'bestmove a1a1"]{' ;;
        go-slow) sleep 0.7 && echo 'bestmove 0000' ;;
        quit-*) exit ;;
    esac
done
