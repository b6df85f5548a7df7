// Sites are known by their spans: the finished IR and the emitted code are matched with those that lowering made.
#include "tools/explain/dispatch.h"

#include <string.h>

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "tools/host/files.h"
#include "tools/reports/stack.h"

enum { NAMES_SHOWN = 3 };

typedef struct DispatchSite {
    Finding finding;
    const char *thunk;  // that its code calls
    bool needs_wrapper, compares_classes;
} DispatchSite;

struct DispatchSites {
    Arena *arena;
    LIST(DispatchSite *) list;
    Table by_source;  // of Tables by start and end
};

static DispatchSite *find_site(const DispatchSites *sites, Span span) {
    const Table *by_offsets = table_get(&sites->by_source, span.source);
    return by_offsets ? table_find(by_offsets, pair_key((uint32_t)span.start, (uint32_t)span.end)) : NULL;
}

static const char *name_subject(Arena *arena, const Instruction *instruction) {
    if (is_access_by_key(instruction->operation)) return "[key]";
    if (!is_member_access(instruction->operation)) return "(call)";
    return format_text(arena, ".%s%s", instruction->access.member->name->text,
                       instruction->operation == OP_CALL_MEMBER ? "()" : "");
}

static void add_site(DispatchSites *sites, const Instruction *instruction) {
    Arena *arena = sites->arena;
    Span span = instruction->origin.span;
    if (!span.source || find_site(sites, span)) return;
    DispatchSite *site = NEW(arena, DispatchSite);
    site->finding = (Finding){span, written_in(instruction), FORM_REMOVED, name_subject(arena, instruction),
                              .reason = "its value is known or unused, or it is never reached"};
    Table *by_offsets = table_get(&sites->by_source, span.source);
    if (!by_offsets) table_put(arena, &sites->by_source, span.source, by_offsets = NEW(arena, Table));
    table_insert(arena, by_offsets, pair_key((uint32_t)span.start, (uint32_t)span.end), site);
    PUSH(arena, sites->list, site);
}

static bool calls_value(Operation operation) { return operation == OP_CALL_VALUE || operation == OP_APPLY; }

DispatchSites *note_dispatch_sites(Arena *arena, const Program *program) {
    DispatchSites *sites = NEW(arena, DispatchSites);
    sites->arena = arena;
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block)
                if (is_member_access(instruction->operation) || calls_value(instruction->operation))
                    add_site(sites, instruction);
    return sites;
}

// Wrappers

static int argument_count(const Instruction *call) {
    if (call->operation == OP_CALL_VALUE) return call->operands.count - 2;
    return call->operation == OP_CALL_MEMBER ? call->operands.count - 1 : 0;
}

static bool forces_wrapper(const Instruction *user, const Function *function, WrapperReason reason) {
    Operation operation = user->operation;
    if (reason == WRAPPER_DYNAMIC) return is_access_by_key(operation) || user->access.is_dynamic;
    if (reason == WRAPPER_VALUE) return operation == OP_GET_MEMBER;
    bool is_call = operation == OP_CALL_MEMBER || !(is_member_access(operation) || is_access_by_key(operation));
    return reason == WRAPPER_SHORT_CALL && is_call && argument_count(user) < function->parameters.count - 1;
}

static const Member *member_of(const Program *program, const Function *function) {
    FOR_EACH (Class *, class, program->classes)
        FOR_EACH (Method *, method, class->methods)
            if (method->function == function) return method->member;
    return NULL;
}

// The counts go by a member's name alone, so the culprit may be an access to another class.
static Span wrapper_cause(const Flows *flows, const Function *function) {
    WrapperReason reason = wrapper_reason(flows->counted, function);
    const Member *member = function->kind == FUNCTION_METHOD ? member_of(function->program, function) : NULL;
    InstructionList users = blind_users_of(flows, member ? (const void *)member : function);
    FOR_EACH (Instruction *, user, users)
        if (forces_wrapper(user, function, reason)) return visible_place(user);
    return (Span){0};
}

// Without the word that the form already gives.
static const char *wrapper_words(WrapperReason reason) { return strchr(describe_wrapper_reason(reason), ' ') + 1; }

Findings explain_entries(const Flows *flows) {
    const Reach *reach = counted_reach(flows->counted);
    Findings findings = {0};
    FOR_EACH (Function *, function, reach->live) {
        if (!reach->functions[function->index].is_called_blindly) continue;
        WrapperReason reason = wrapper_reason(flows->counted, function);
        Finding finding = {function->span, function->name, FORM_EXACT, function->name, wrapper_words(reason), {0}};
        if (reason != WRAPPER_NONE) {
            finding.form = FORM_GENERIC;
            finding.reason = format_text(flows->arena, "a wrapper pads its arguments, because %s", finding.reason);
            finding.cause = wrapper_cause(flows, function);
        }
        PUSH(flows->arena, findings, finding);
    }
    return findings;
}

// Sites

// "A, B or C", or "A, B, C or 4 more".
static const char *list_choices(Arena *arena, Strings names) {
    Text text = {.arena = arena};
    if (names.count > NAMES_SHOWN + 1) {
        names.items[NAMES_SHOWN] = format_text(arena, "%d more", names.count - NAMES_SHOWN);
        names.count = NAMES_SHOWN + 1;
    }
    FOR_EACH (const char *, name, names)
        text_print(&text, "%s%s", !name_index ? "" : name_index + 1 < names.count ? ", " : " or ", name);
    return names.count ? text_string(&text) : "nothing";
}

static const char *list_functions(Arena *arena, FunctionList functions) {
    Strings names = {0};
    FOR_EACH (Function *, function, functions) PUSH(arena, names, function->name);
    return list_choices(arena, names);
}

static const char *list_objects(const Flows *flows, Fact fact) {
    if (may_be(fact, KIND_INSTANCE) && !fact.sites) return "anything";
    Strings names = {0};
    ClassList classes = possible_classes(flows->arena, counted_program(flows->counted), fact);
    FOR_EACH (Class *, class, classes)
        PUSH(flows->arena, names, class->builtin == CLASS_MAP ? "an object literal" : class->name);
    return list_choices(flows->arena, names);
}

static const char *describe_lookup(const Flows *flows, const CompileOptions *options, const Instruction *access) {
    const char *way = is_access_by_key(access->operation) ? "by a computed key"
                      : access->access.is_dynamic         ? "by name, through `any`"
                                                          : "by name";
    if (!is_enabled(options, OPTIMIZE_DEVIRTUALIZE) || !is_enabled(options, OPTIMIZE_INFER))
        return format_text(flows->arena, "looked up %s, since `%s` is off", way,
                           is_enabled(options, OPTIMIZE_INFER) ? "devirtualize" : "infer");
    return format_text(flows->arena, "looked up %s, since the object may be %s", way,
                       list_objects(flows, operand(access, 0)->fact));
}

static void raise_form(DispatchSite *site, Form form, const char *reason) {
    if (form <= site->finding.form) return;
    site->finding.form = form;
    site->finding.reason = reason;
}

static void judge_blind_call(DispatchSite *site, const Flows *flows, FunctionList callees, const char *way) {
    FOR_EACH (Function *, callee, callees) {
        WrapperReason reason = wrapper_reason(flows->counted, callee);
        if (reason == WRAPPER_NONE || site->needs_wrapper) continue;
        site->needs_wrapper = true;
        site->finding.form = FORM_GENERIC;
        site->finding.reason =
            format_text(flows->arena, "%s; %s needs its wrapper, because %s", way, callee->name, wrapper_words(reason));
        site->finding.cause = wrapper_cause(flows, callee);
    }
    raise_form(site, FORM_EXACT, format_text(flows->arena, "%s; no target needs a wrapper", way));
}

static void judge_site(DispatchSite *site, const Flows *flows, const CompileOptions *options,
                       const Instruction *instruction) {
    Arena *arena = flows->arena;
    Operation operation = instruction->operation;
    FunctionList callees = callees_of(arena, flows, instruction);
    if (operation == OP_CALL) {
        raise_form(site, FORM_DIRECT, format_text(arena, "calls %s", instruction->function->name));
    } else if (operation == OP_IS_INSTANCE) {
        site->compares_classes = true;
        raise_form(site, FORM_DIRECT, "");
    } else if (operation == OP_LOAD_FIELD || operation == OP_STORE_FIELD) {
        const Field *field = instruction->field;
        if (field->class) raise_form(site, FORM_DIRECT, format_text(arena, "a field of %s", field->class->name));
    } else if (operation == OP_GET_ENTRY || operation == OP_SET_ENTRY) {
        raise_form(site, FORM_DIRECT, "an entry of an object literal, found by its key");
    } else if (operation == OP_CALL_VIRTUAL) {
        raise_form(site, FORM_EXACT, format_text(arena, "the class picks %s", list_functions(arena, callees)));
    } else if (calls_value(operation)) {
        judge_blind_call(site, flows, callees,
                         format_text(arena, "a function value that may be %s", list_functions(arena, callees)));
    } else if (operation == OP_CALL_MEMBER) {
        judge_blind_call(site, flows, callees, describe_lookup(flows, options, instruction));
    } else if (is_member_access(operation) || is_access_by_key(operation)) {
        raise_form(site, FORM_GENERIC, describe_lookup(flows, options, instruction));
    }
}

static void judge_instruction(DispatchSites *sites, const Flows *flows, const CompileOptions *options,
                              const Instruction *instruction) {
    // Most keys turn out to be indexes, so a key is a site only if it stays one.
    if (is_access_by_key(instruction->operation)) add_site(sites, instruction);
    DispatchSite *site = find_site(sites, instruction->origin.span);
    if (site) judge_site(site, flows, options, instruction);
    for (const InlinedCall *call = instruction->origin.inlined; call; call = call->caller) {
        site = find_site(sites, call->call);
        if (site && !site->finding.form)
            raise_form(site, FORM_DIRECT, format_text(sites->arena, "%s is inlined", call->callee));
    }
}

static void find_thunks(DispatchSites *sites, const Assembly *assembly) {
    FOR_EACH (ThumbRoutine *, routine, assembly->routines)
        FOR_EACH (ThumbInstruction, instruction, routine->instructions) {
            const ThumbRoutine *called = instruction.symbol ? instruction.symbol->routine : NULL;
            if (!called || called->kind != ROUTINE_THUNK || !instruction.note.origin) continue;
            DispatchSite *site = find_site(sites, instruction.note.origin->span);
            if (site) site->thunk = called->symbol->name;
        }
}

Findings explain_sites(DispatchSites *sites, const Flows *flows, const Assembly *assembly,
                       const CompileOptions *options) {
    FOR_EACH (Function *, function, counted_reach(flows->counted)->live)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) judge_instruction(sites, flows, options, instruction);
    find_thunks(sites, assembly);
    Findings findings = {0};
    FOR_EACH (DispatchSite *, site, sites->list) {
        Finding finding = site->finding;
        if (site->compares_classes && finding.form == FORM_DIRECT)
            finding.reason = "the object's class is tested in line, and each target is then known";
        if (site->thunk && finding.form != FORM_REMOVED) {
            if (!site->needs_wrapper) finding.form = FORM_THUNK;
            finding.reason = format_text(sites->arena, "%s; shares `%s` with other sites", finding.reason, site->thunk);
        }
        PUSH(sites->arena, findings, finding);
    }
    return findings;
}
