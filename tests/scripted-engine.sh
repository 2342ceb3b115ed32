#!/bin/sh
# An engine that answers each `go` of a game with its next argument, in which `|` parts the lines.
# The line `late` takes 0.7 s, and `never` does not end.
script=$(printf '%s\n' "$@")
answer() {
    count=$((count + 1))
    printf '%s\n' "$script" | sed -n "${count}p" | tr '|' '\n' | while read -r line; do
        case $line in
            late) sleep 0.7 ;;
            never) sleep 1000 ;;
            *) printf '%s\n' "$line" ;;
        esac
    done
}
while read -r command rest; do
    case "$command $rest" in
        "uci " | "uai ")
            printf 'option name %s\n' 'Clear type button' 'Ponder type check' 'UCI_Variant type combo var ataxx'
            echo "${command}ok"
            ;;
        *"newgame ") count=0 ;;
        "isready ") echo readyok ;;
        "go ponder"*) case $script in *fragile*) echo broken >&2 && exit 9 ;; esac ;;
        "stop ") echo 'bestmove 0000' ;;
        "go "* | "ponderhit ") answer ;;
        "quit ") exit ;;
    esac
done
