// Picks a format's writer, and gives it the project's source.
#include "thumb/library/output.h"

#include "compiler/project/packing.h"
#include "thumb/debug/dwarf.h"
#include "thumb/image/formats.h"

void write_image_as(Text *out, const Image *image, ThumbcFormat format, Text packet) {
    switch (format) {
    case THUMBC_HEX: write_hex(out, image, packet); return;
    case THUMBC_UF2: write_uf2(out, image, packet); return;
    case THUMBC_ELF: write_elf_with_dwarf(out, image); return;
    case THUMBC_BIN: write_bin(out, image); return;
    }
    BUG("there is no format %d", format);
}

static Text source_packet(Compilation *compilation) {
    return compilation->options.omits_source ? (Text){0} : pack_project(&compilation->files, compilation->project);
}

void write_compiled(Text *out, Compilation *compilation, ThumbcFormat format) {
    bool carries_source = format == THUMBC_HEX || format == THUMBC_UF2;
    write_image_as(out, compilation->image, format, carries_source ? source_packet(compilation) : (Text){0});
}

void write_universal(Text *out, const Compilation *version_1, Compilation *version_2) {
    if (version_1->board->id == BOARD_MICROBIT_V1 && version_2->board->id == BOARD_MICROBIT_V2)
        write_universal_hex(out, version_1->image, version_2->image, source_packet(version_2));
    else
        report_error(version_2->log, (Span){0},
                     "a Universal Hex takes a build for microbit-v1, then one for microbit-v2");
}
