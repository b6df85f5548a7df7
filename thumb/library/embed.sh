#!/usr/bin/env bash
# Writes the C file that defines embedded_files (embedded.h) from the files named as arguments.
set -euo pipefail

cat <<'END'
#include "thumb/library/embedded.h"

#ifdef __wasm__
#define IN_CONSTANTS(lines) ".section .rodata.embedded,\"\",@\n" lines
#else
#define IN_CONSTANTS(lines) ".pushsection .rodata\n" lines ".popsection\n"
#endif
END
index=0
for file in "$@"; do
    # The checksum makes this text change with the file, which a compiler cache relies on.
    cat <<END
__asm__(IN_CONSTANTS(".balign 8\nembedded_$index: .incbin \"$file\"\n.byte 0\n.size embedded_$index, $(wc -c <"$file") + 1\n")
        "/* $(cksum <"$file") */");
extern const char embedded_${index}[];
END
    index=$((index + 1))
done

echo 'const EmbeddedFile embedded_files[] = {'
index=0
for file in "$@"; do
    echo "    {\"${file#build/}\", embedded_$index, $(wc -c <"$file")},"
    index=$((index + 1))
done
echo '};'
echo "const int embedded_file_count = $#;"
