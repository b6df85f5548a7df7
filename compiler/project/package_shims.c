// Shims that a package's own C++ or assembly stands behind, and those that the program is told to do without.
#include <string.h>

#include "compiler/project/dialect.h"
#include "compiler/project/makecode.h"
#include "compiler/project/pxt_assembly.h"

static TypeCategory result_category(Body *body, Node *declaration) {
    return category_of(body, declared_result(body->lowering->checker, declaration));
}

// Doing without

static Instruction *empty_result(Body *body, Node *declaration) {
    TypeCategory category = result_category(body, declaration);
    if (category == CATEGORY_NUMBER) return number_value(body, 0);
    if (category == CATEGORY_BOOLEAN) return constant_boolean(body->program, false);
    if (category == CATEGORY_STRING) return string_value(body, intern_text(body->program->names, ""));
    return undefined_value(body);
}

static Instruction *do_without(Body *body, const Shim *shim, CallArguments arguments) {
    Lowering *lowering = body->lowering;
    Node *declaration = shim->declaration;
    bool has_body = is_function_node(declaration) && declaration_with_body(declaration->symbol, declaration->kind);
    if (is_first_report(lowering, intern_text(lowering->names, shim->name)))
        report_warning(lowering->log, name_span(declaration), "the native '%s' is left out, so %s", shim->name,
                       has_body ? "its TypeScript body runs instead" : "a call of it does nothing");
    if (has_body) return call_body(body, declaration->symbol, arguments);
    return empty_result(body, declaration);
}

bool resolve_left_out_shim(Lowering *lowering, Shim *shim) {
    FOR_EACH (const char *, listed, makecode_of(lowering)->project->without_natives)
        if (strcmp(listed, shim_namespace(lowering->arena, shim->name)) == 0) shim->answer = do_without;
    return shim->answer;
}

const char *help_without_shim(Lowering *lowering, const Shim *shim) {
    Arena *arena = lowering->arena;
    const char *way_out = way_to_do_without(arena, shim->name);
    if (has_prefix(shim->name, "bluetooth::")) return format_text(arena, "%s. Or, %s", bluetooth_help, way_out);
    const PackageNative *own = find_package_native(&makecode_of(lowering)->project->natives, shim->name);
    if (!has_prefix(shim->name, "jacdac::") && !(own && own->file->package->needs_jacdac)) return NULL;
    return format_text(arena, "thumbc does not support Jacdac; %s", way_out);
}

// A package's own

// As in pxt, a routine gets numbers and booleans as plain integers, and all else as tagged values.
static NativeType routine_parameter(Body *body, Node *parameter) {
    TypeCategory category = result_category(body, parameter);
    return category == CATEGORY_NUMBER || category == CATEGORY_BOOLEAN ? N_INT : N_VALUE;
}

// A label says nothing of its types. What it gives is always tagged.
static void declare_like(PackageNative *label, Body *body, Node *declaration) {
    bool is_function = is_function_node(declaration);
    int first = !is_static_symbol(declaration->symbol);
    int count = first + (is_function ? declaration->function.parameters.count : 0);
    if (count > ASSEMBLY_ARGUMENT_LIMIT)
        refuse_value(body, name_span(declaration), "a routine in assembly takes at most %d arguments",
                     ASSEMBLY_ARGUMENT_LIMIT);
    for (int i = 0; i < MIN(count, ASSEMBLY_ARGUMENT_LIMIT); i++)
        label->native.parameters[i] =
            i < first ? N_VALUE : routine_parameter(body, declaration->function.parameters.items[i - first]);
    label->native.result = result_category(body, declaration) == CATEGORY_NOTHING ? N_VOID : N_VALUE;
}

static Instruction *call_own(Body *body, const Shim *shim, CallArguments arguments) {
    Lowering *lowering = body->lowering;
    PackageNatives *all = &makecode_of(lowering)->project->natives;
    PackageNative *own = find_package_native(all, shim->name);
    if (!own->is_called && own->file->language == LANGUAGE_PXT_ASSEMBLY) declare_like(own, body, shim->declaration);
    if (!own->is_called && own->parameter_types.count > NATIVE_PARAMETER_LIMIT)
        refuse_value(body, own->span, "a native takes at most %d arguments", NATIVE_PARAMETER_LIMIT);
    Span here = body->builder.origin.span;
    note_called(body->arena, all, own, is_users_source(here.source) ? here : lowering->users_place);
    return build_call_native(&body->builder, &own->native,
                             first_arguments(body, arguments, native_parameter_count(&own->native)));
}

bool resolve_package_shim(Lowering *lowering, Shim *shim, bool runtime_has_it) {
    const PackageNative *own = find_package_native(&makecode_of(lowering)->project->natives, shim->name);
    if (!own || own->file->package->needs_jacdac || (runtime_has_it && own->file->package->copies_bundled))
        return false;
    shim->answer = call_own;
    return true;
}

void start_packages(Lowering *lowering) {
    if (!makecode_of(lowering)->project->natives.called.count) return;
    Body body = reopen_gap(lowering, lowering->start, lowering->program->main->span);
    build_call_native(&body.builder, &natives[NATIVE_extension_start], (InstructionList){0});
    go_on_in(&body, lowering->start);
}
