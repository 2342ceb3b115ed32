# shellcheck shell=bash
# Sourced by each script. It answers --help with the script's opening comment.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

case "${1-}" in -h | --help) usage && exit 0 ;; esac

# Status 2 means "could not run", as it does for ambidex.
fail() {
    echo "error: $*" >&2
    exit 2
}

# For a script whose status 1 is a verdict: any command that fails then means "could not run".
fail_on_errors() {
    set -E
    trap 'fail "$BASH_COMMAND failed"' ERR
}

cores() {
    getconf _NPROCESSORS_ONLN
}

target_folder() {
    echo "${CARGO_TARGET_DIR:-$root/target}"
}

version() {
    sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml"
}

# Builds the tree $1, and copies the program to $2, where no later build can change it during a match.
build() {
    cargo build --release --locked --manifest-path "$1/Cargo.toml" --target-dir "$(target_folder)" ||
        fail "cannot build $1"
    cp "$(target_folder)/release/ambidex" "$2"
}

# Fails unless the engine that the arguments start has the bench counts of docs/strength.md.
check_bench() {
    local greeting counts='|'
    for greeting in uci uai; do
        counts+=" $(printf '%s\nbench\n' $greeting | "$@" | sed -n 's/^\([0-9]*\) nodes [0-9]* nps.*/\1/p') |"
    done
    grep -qF -- "$counts" "$root/docs/strength.md" || fail "the bench counts $counts are not those of docs/strength.md"
    echo "The bench counts are right: $counts"
}

# Sets $scratch to a folder that goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# Puts a Python with the requirements in the file $1 first on the PATH.
use_python() {
    local programs=$root/.venv/bin python=python3
    case $OSTYPE in msys* | cygwin*) programs=$root/.venv/Scripts python=python ;; esac
    [ -x "$programs/pip" ] || $python -m venv "$root/.venv"
    PATH=$programs:$PATH
    python -m pip install --quiet --disable-pip-version-check -r "$1"
}

# Sets $defaults to those FLAG VALUE pairs before `--` whose flag is not among the words after it.
unless_given() {
    local pairs=()
    while [ "$1" != -- ]; do pairs+=("$1") && shift; done
    defaults=()
    for ((index = 0; index < ${#pairs[@]}; index += 2)); do
        [[ " $* " =~ \ (${pairs[index]})[\ =] ]] || defaults+=("${pairs[index]%%|*}" "${pairs[index + 1]}")
    done
}

# For unless_given: --tc, unless any limit is given.
# shellcheck disable=SC2034
any_limit='--tc|--movetime|--nodes|--depth'
