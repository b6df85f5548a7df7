#!/usr/bin/env bash
# Runs the tests of the subjects given (folders of tests/), or of all, and ends with "N passed, N failed".
#
# A subject's tests are its .ts cases that state expectations, which `thumbc test` runs, and its NAME_test.c,
# NAME_test.sh and NAME_test.js programs. Those start in the project's root, with THUMBC naming the compiler and
# NODE_PATH the npm packages, and print "ok NAME" or "FAIL NAME: why" for each case.
#
# Everything runs once with each build folder in BUILDS. With the sanitized build SANITIZED is 1, and the cases run only
# as they are by default, once on each processor.
set -euo pipefail
cd "$(dirname "$0")/.."

export NODE_PATH=$PWD/build/node_modules LOGS=build/test-logs THUMBC_OFFLINE=1 THUMBC_CACHE=$PWD/build/cache
# A finding must not look like one of thumbc's own exit statuses. The usual quarantine of 256 MB makes a build half as slow
# again. Up to clang 16, the leak check can misread a loaded library's thread-local storage, and then hangs.
export ASAN_OPTIONS=abort_on_error=1:quarantine_size_mb=24:intercept_tls_get_addr=0
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1

run_cases() {
    if [[ $SANITIZED ]]; then
        "$THUMBC" test "$1" --verbose --thorough --skip -O0,--stress-gc,--assert-facts
    else
        "$THUMBC" test "$1" --verbose --thorough --junit "$LOGS/${1//\//-}.xml"
    fi
}

run_program() {
    case $1 in
    *.c) "$OUT/${1%.c}" ;;
    *.sh) bash "$1" ;;
    *.js) node "$1" ;;
    *) run_cases "$1" ;;
    esac
}

# A program that dies, or that checks nothing, has failed even though it printed no FAIL line.
run_and_report() {
    export OUT=$1 THUMBC=$PWD/$1/thumbc SANITIZED=
    if [[ $OUT == */sanitized ]]; then SANITIZED=1; fi
    local name=$2${SANITIZED:+ (sanitized)} status=0 started=$SECONDS
    local log=$LOGS/${2//\//-}${SANITIZED:+-sanitized}.log
    run_program "$2" >"$log" 2>&1 </dev/null || status=$?
    if ! grep -aq '^FAIL ' "$log"; then
        if ((status != 0)); then
            echo "FAIL $name: exit status $status" >>"$log"
        elif ! grep -aq '^ok ' "$log"; then
            echo "FAIL $name: ran no case" >>"$log"
        fi
    fi
    echo "$name: $(grep -ac '^ok ' "$log") ok in $((SECONDS - started)) s"
    if grep -aq '^FAIL ' "$log"; then grep -avE '^ok |^[0-9]+ passed, ' "$log"; fi
}
export -f run_cases run_program run_and_report

# A folder has cases of its own if a .ts file or a project directly in it states an expectation.
list_programs() {
    local folder
    for folder in "$@"; do
        if compgen -G "$folder/*.out" >/dev/null ||
            grep -qsE '// *(print|panic|trace|error|warning)s?:' "$folder"/*.ts "$folder"/*/main.ts; then
            echo "$folder"
        fi
        find "$folder" -maxdepth 1 -name '*_test.c' -o -name '*_test.sh' -o -name '*_test.js' | sort
    done
}

if (($#)); then folders=("${@/#/tests/}"); else folders=(tests/*/); fi
rm -rf "$LOGS"
mkdir -p "$LOGS"
# shellcheck disable=SC2016
for build in ${BUILDS:-${OUT:-build}}; do
    # The WebAssembly build has no sanitized form, and the tests that ask node and tsc do not start thumbc.
    list_programs "${folders[@]%/}" | if [[ $build == */sanitized ]]; then sed -E '\,^tests/web/|/(node|tsc)_test.js,d'; else cat; fi | sed "i $build"
done | xargs -r -d '\n' -n 2 -P "$(nproc)" bash -c 'run_and_report "$@"' _

passed=$(cat "$LOGS"/*.log | grep -ac '^ok ' || true)
failed=$(cat "$LOGS"/*.log | grep -ac '^FAIL ' || true)
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
