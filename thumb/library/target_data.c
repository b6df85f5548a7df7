// Finds the font and the sounds in the text of pxt-microbit's built/sim.js.
#include "thumb/library/target_data.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/makecode/microbit/package_data.h"

// From `FONT_DATA = [0x0, 0x8, ...]`.
static bool define_font(Assembly *assembly, const char *text) {
    const char *start = strstr(text, "FONT_DATA = [");
    if (!start) return false;
    ThumbData *font = define_data(assembly, shared_symbol(assembly, "microbit_font"), DATA_LITERAL);
    char *at = strchr(start, '[');
    while (*at == '[' || *at == ',') append_bytes(assembly, font, &(uint8_t){(uint8_t)strtol(at + 1, &at, 0)}, 1);
    return font->bytes.count == sizeof microbit_font;
}

// From each `NAMEData = "DIGITS,DIGITS"`.
static bool define_sounds(Assembly *assembly, const char *text) {
    static const char marker[] = "Data = \"";
    ThumbData *sounds = define_data(assembly, shared_symbol(assembly, "microbit_sounds"), DATA_LITERAL);
    for (const char *at = text; (at = strstr(at, marker)); at++) {
        const char *name = at, *digits = at + strlen(marker);
        size_t length = strspn(digits, "0123456789,");
        while (name > text && isalpha((unsigned char)name[-1])) name--;
        if (!length || digits[length] != '"' || name == at) continue;
        append_bytes(assembly, sounds, name, at - name);
        append_zeros(assembly, sounds, 1);
        append_bytes(assembly, sounds, digits, length);
        append_zeros(assembly, sounds, 1);
    }
    append_zeros(assembly, sounds, 1);
    return sounds->bytes.count > 1;
}

void define_target_data(Files *files, Assembly *assembly, const Target *target) {
    Log *log = files->log;
    if (!target || strcmp(target->kind->id, "microbit") != 0) return;
    const char *path = join_path(log->arena, target->folder, "built/sim.js");
    const Source *simulator = load_bytes(files, (Span){0}, path);
    if (!simulator || (define_font(assembly, simulator->text) && define_sounds(assembly, simulator->text))) return;
    report_error(log, (Span){0}, "'%s' does not hold the font and the sounds in the form that thumbc knows", path);
    report_help(log, "install the tested version with `%s`", target_install_command(log->arena, target->kind));
}
