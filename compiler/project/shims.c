// What the names in `//% shim=` mean: an operation, something that the compiler knows, or a native.
#include <string.h>

#include "compiler/project/makecode.h"

typedef struct ConstantShim {
    const char *names;
    ConstantKind kind;
    const char *text;
    const char *warning;
} ConstantShim;

#define ANSWER_UNDEFINED CONSTANT_UNDEFINED, NULL
#define ANSWER_FALSE CONSTANT_BOOLEAN, NULL
#define ANSWER_ZERO CONSTANT_NUMBER, NULL
#define ANSWER_TEXT(text) CONSTANT_STRING, text
#define CONSTANT_SHIM(names, answer, warning) {names, answer, warning},
static const ConstantShim constant_shims[] = {
#include "runtime/makecode/constant_shims.def"
};

// MakeCode's names for natives that are operations here.
static const struct {
    const char *shim, *operation;
} operation_shims[] = {
    {"Math_::floor", "floor"}, {"Math_::ceil", "ceil"},         {"Math_::trunc", "trunc"},
    {"Math_::round", "round"}, {"Math_::imul", "imul"},         {"Math_::idiv", "idiv"},
    {"Math_::pow", "power"},   {"Array_::isArray", "is_array"}, {"numops::toString", "to_string"},
};

// Shims that the compiler answers itself

static Instruction *first_argument(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim;
    return first_arguments(body, arguments, 1).items[0];
}

static Instruction *nothing(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim, (void)arguments;
    return undefined_value(body);
}

static Instruction *in_makecode(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim, (void)arguments;
    return constant_boolean(body->program, makecode_of(body->lowering)->project->target != NULL);
}

static Instruction *program_name(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim, (void)arguments;
    return string_value(body, intern_text(body->program->names, makecode_of(body->lowering)->project->name));
}

// It identifies the program to its saved settings. Line ends are left out, so that they make no difference.
static Instruction *program_hash(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim, (void)arguments;
    uint64_t hash = 0;
    for (int i = 0; i < body->lowering->file_count; i++) {
        const Source *source = body->lowering->files[i]->span.source;
        if (!is_users_source(source)) continue;
        for (int at = 0; at < source->length; at++)
            if ((uint8_t)source->text[at] > ' ') hash = hash_word(hash, (uint8_t)source->text[at]);
    }
    return number_value(body, (double)(hash & SMALL_INTEGER_MAX));
}

static Instruction *get_config(Body *body, const Shim *shim, CallArguments arguments) {
    (void)shim;
    InstructionList values = first_arguments(body, arguments, 2);
    const Instruction *key = values.items[0];
    bool is_known = is_constant(key) && key->constant.kind == CONSTANT_NUMBER;
    Instruction *setting = is_known ? config_setting(body, key->constant.number) : NULL;
    if (setting) return setting;
    const Project *project = makecode_of(body->lowering)->project;
    if (is_known && !(project->target && project->has_boot_configuration)) return values.items[1];
    return build_call_native(&body->builder, &natives[NATIVE_config_value], values);
}

static const struct {
    const char *name;
    ShimAnswer *answer;
} answered_shims[] = {
    {"TD_ID", first_argument},      {"ENUM_GET", first_argument},       {"KIND_GET", first_argument},
    {"TD_NOOP", nothing},           {"pxt::programName", program_name}, {"pxt::programHash", program_hash},
    {"pxt::getConfig", get_config}, {"pxt::inMakeCode", in_makecode},
};

static Instruction *constant_answer(Body *body, const Shim *shim, CallArguments arguments) {
    (void)arguments;
    const ConstantShim *row = shim->subject;
    if (row->warning && is_first_report(body->lowering, row))
        report_warning(body->lowering->log, body->builder.origin.span, "%s", row->warning);
    switch (row->kind) {
    case CONSTANT_BOOLEAN: return constant_boolean(body->program, false);
    case CONSTANT_NUMBER: return number_value(body, 0);
    case CONSTANT_STRING: return string_value(body, intern_text(body->program->names, row->text));
    default: return undefined_value(body);
    }
}

// Finding a meaning

static const ConstantShim *find_constant_shim(const char *name) {
    for (int i = 0; i < COUNT(constant_shims); i++)
        if (lists_shim(constant_shims[i].names, name)) return &constant_shims[i];
    return NULL;
}

static void find_row(Shim *shim, const char *name) {
    shim->subject = find_constant_shim(name);
    if (shim->subject)
        shim->answer = constant_answer;
    else
        shim->native = find_native(name);
}

// A row for the handhelds alone, or for this target alone, comes before a general one.
static void resolve_built_in(Lowering *lowering, Shim *shim) {
    for (int i = 0; i < COUNT(operation_shims); i++)
        if (strcmp(shim->name, operation_shims[i].shim) == 0) shim->operation = operation_shims[i].operation;
    for (int i = 0; i < COUNT(answered_shims); i++)
        if (strcmp(shim->name, answered_shims[i].name) == 0) shim->answer = answered_shims[i].answer;
    const Project *project = makecode_of(lowering)->project;
    const Target *target = project->target;
    if (project->has_boot_configuration && !is_implemented(shim))
        find_row(shim, format_text(lowering->arena, "handheld/%s", shim->name));
    if (target && !is_implemented(shim))
        find_row(shim, format_text(lowering->arena, "%s/%s", target->kind->id, shim->name));
    if (!is_implemented(shim)) find_row(shim, shim->name);
}

// The library's declarations always mean the runtime's natives.
void resolve_shim(Lowering *lowering, Shim *shim) {
    Shim built_in = *shim;
    resolve_built_in(lowering, &built_in);
    if (shim->declaration->span.source->is_library ||
        !(resolve_left_out_shim(lowering, shim) || resolve_package_shim(lowering, shim, is_implemented(&built_in))))
        *shim = built_in;
}
