// A MakeCode project's board configuration: the constants of `config` and `userconfig`, keyed by `DAL.CFG_*`.
#include <stdlib.h>
#include <string.h>

#include "compiler/project/makecode.h"
#include "runtime/makecode/arcade/config_keys.h"
#include "runtime/makecode/arcade/shield.h"

// Arcade's packages say how a shield is wired. The display-shield extension has that in its C++, where a program can
// change only the options.
static const Setting add_on_wiring[] = {
    {CONFIG_SHIFT_LATCH_PIN, SHIELD_LATCH_PIN},
    {CONFIG_SHIFT_CLOCK_PIN, SHIELD_SHIFT_CLOCK_PIN},
    {CONFIG_SHIFT_DATA_PIN, SHIELD_SHIFT_DATA_PIN},
    {CONFIG_DISPLAY_CLOCK_PIN, SHIELD_CLOCK_PIN},
    {CONFIG_DISPLAY_DATA_PIN, SHIELD_DATA_PIN},
    {CONFIG_DISPLAY_COMMAND_PIN, SHIELD_COMMAND_PIN},
    {CONFIG_DISPLAY_RESET_PIN, SHIELD_RESET_PIN},
    {CONFIG_BACKLIGHT_PIN, SHIELD_BACKLIGHT_PIN},
    {CONFIG_SHIELD_MEGAHERTZ, 16},
};
static const Setting add_on_options = {CONFIG_DISPLAY_OPTIONS, OPTION_SHIELD_OPTIONAL};

static bool find_number(Lowering *lowering, const char *holder, const char *name, double *number) {
    Symbol *namespace = find_visible(lowering, holder, lowering->last_source);
    Symbol *symbol = namespace ? symbol_table_get(&namespace->exports, intern_text(lowering->names, name)) : NULL;
    Folded folded = symbol ? symbol_constant(lowering->checker, symbol) : (Folded){0};
    *number = folded.number;
    return folded.kind == FOLDED_NUMBER;
}

static bool is_word(double number) { return number >= INT32_MIN && number <= UINT32_MAX; }

static const Setting *find_setting(const Lowering *lowering, double key) {
    const MakeCode *makecode = makecode_of(lowering);
    for (int i = 0; i < makecode->settings.count; i++)
        if (makecode->settings.items[i].key == key) return &makecode->settings.items[i];
    return NULL;
}

static void read_settings(Lowering *lowering, const char *holder) {
    const Symbol *namespace = find_visible(lowering, holder, lowering->last_source);
    if (!namespace) return;
    FOR_EACH (const Symbol *, symbol, namespace->exports.list) {
        Setting setting;
        const char *name = symbol->name->text;
        if (find_number(lowering, "DAL", format_text(lowering->arena, "CFG_%s", name), &setting.key) &&
            find_number(lowering, holder, name, &setting.value) && is_word(setting.key) && is_word(setting.value) &&
            !find_setting(lowering, setting.key))
            PUSH(lowering->arena, makecode_of(lowering)->settings, setting);
    }
}

static void append_word(Text *bytes, double number) {
    uint32_t word = (uint32_t)(int64_t)number;
    text_append(bytes, (uint8_t[]){word, word >> 8, word >> 16, word >> 24}, sizeof word);
}

static void append_settings(Text *table, const Setting *settings, int count) {
    for (int i = 0; i < count; i++) {
        append_word(table, settings[i].key);
        append_word(table, settings[i].value);
    }
}

// Arcade's drivers read their pins from the table, so it is installed before any other code runs. Of two entries for
// one key, the first counts.
void install_config(Body *body) {
    Lowering *lowering = body->lowering;
    const Target *target = makecode_of(lowering)->project->target;
    if (!target) return;
    read_settings(lowering, "userconfig");
    read_settings(lowering, "config");
    const MakeCode *makecode = makecode_of(lowering);
    bool adds_shield = makecode->project->adds_shield;
    if (!adds_shield && !target->kind->has_shield) return;
    Text table = {.arena = body->arena};
    if (adds_shield) append_settings(&table, add_on_wiring, COUNT(add_on_wiring));
    append_settings(&table, makecode->settings.items, makecode->settings.count);
    if (adds_shield) append_settings(&table, &add_on_options, 1);
    Instruction *buffer = constant_buffer(body->program, (const uint8_t *)text_string(&table), table.length);
    build_call_native(&body->builder, &natives[NATIVE_config_install], OPERANDS(buffer));
}

Instruction *config_setting(Body *body, double key) {
    const Setting *setting = find_setting(body->lowering, key);
    return setting ? number_value(body, setting->value) : NULL;
}

InstructionList parse_shim_arguments(Body *body, const Shim *shim) {
    static const char separators[] = "(), ";
    static const char *const holders[] = {"DAL", "userconfig", "config"};
    InstructionList values = {0};
    for (const char *at = shim->fixed_arguments; *(at += strspn(at, separators));) {
        const char *word = format_text(body->arena, "%.*s", (int)strcspn(at, separators), at);
        char *end;
        double number = (double)strtoll(word, &end, 0);
        bool is_known = !*end;
        for (int i = 0; i < COUNT(holders) && !is_known; i++)
            is_known = find_number(body->lowering, holders[i], word, &number);
        if (!is_known)
            refuse_value(body, name_span(shim->declaration),
                         "the shim's argument '%s' is not a number or a constant of DAL or config", word);
        PUSH(body->arena, values, number_value(body, number));
        at += strlen(word);
    }
    return values;
}
