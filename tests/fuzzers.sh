#!/usr/bin/env bash
# Runs the libFuzzer targets that `make fuzzers` has built: tests/fuzzers.sh SECONDS TARGET...
# Each works in build/fuzzing/TARGET, where its corpus grows and its findings are left.
set -euo pipefail
cd "$(dirname "$0")/.."

root=$PWD seconds=$1
shift

# fuzz PROGRAM LONGEST_INPUT SEED_FOLDER...
fuzz() {
    "$root/build/fuzzing/tests/$1_fuzzer" "$folder/corpus" "${@:3}" -max_len="$2" -max_total_time="$seconds" \
        -timeout=20 -artifact_prefix="$folder/"
}

seed_images() {
    echo 'console.log("seed")' >"$folder/seed.ts"
    build/thumbc build "$folder/seed.ts" -o "$folder/corpus/seed.$1"
    if [[ $1 == hex ]]; then build/thumbc build "$folder/seed.ts" --universal -o "$folder/corpus/universal.hex"; fi
}

# A project in each kind of image, and a picture that hides the seed of a .mkcd file: its header and then the text, in
# the low four bits of each colour.
seed_saved() {
    mkdir -p "$folder/seed"
    echo '{"files": []}' >"$folder/seed/pxt.json"
    for kind in hex uf2; do build/thumbc build "$folder/seed" -o "$folder/corpus/seed.$kind"; done
    node -e 'const text = fs.readFileSync("tests/delivery/seeds/project.txt")
        const bytes = [...new Uint8Array(Uint32Array.of(0x59347a7d, text.length, 0, 0, 0, 0, 0, 0, 0).buffer), ...text]
        process.stdout.write(Buffer.from([0, 0, 1, ...bytes.flatMap(byte => [byte & 15, byte >> 4]), ...Array(12).fill(0)]))' \
        >"$folder/corpus/colors"
}

seed_objects() {
    arm-none-eabi-as -mcpu=cortex-m4 tests/extensions/seeds/object.s -o "$folder/corpus/seed.o"
    arm-none-eabi-ar rcs "$folder/corpus/seed.a" "$folder/corpus/seed.o"
}

seed_settings() {
    echo 'console.log("seed")' >"$folder/seed.ts"
    build/thumbc run "$folder/seed.ts" --flash "$folder/corpus/flash"
}

source_seeds=("$root"/tests/{errors,types,language,dispatch,passes})
for target in "$@"; do
    folder=$root/build/fuzzing/$target
    mkdir -p "$folder/corpus"
    case $target in
    source) (cd "$folder" && fuzz limits/source 2048 "${source_seeds[@]}") ;;
    check) (cd "$folder" && fuzz limits/check 2048 "${source_seeds[@]}") ;;
    project) (cd "$folder" && fuzz projects/project 8192 "$root/tests/projects/seeds") ;;
    script) fuzz emulator/script 1024 tests/emulator/seeds ;;
    hex | uf2 | elf) seed_images "$target" && fuzz images/loader 32768 ;;
    saved) seed_saved && fuzz delivery/saved 8192 tests/delivery/seeds ;;
    extension) fuzz extensions/text 4096 tests/extensions/{seeds,assembly,sensors,values} ;;
    object) seed_objects && fuzz extensions/object 8192 ;;
    settings) seed_settings && (cd "$folder" && fuzz cli/settings 4096 "$root/tests/cli/seeds") ;;
    *) echo "there is no fuzzer '$target'" >&2 && exit 2 ;;
    esac
done
