// Emits the functions, callees first, and then the tables.
#include "thumb/emit/emit.h"

#include "compiler/ir/calls.h"
#include "thumb/emit/indirect_calls.h"
#include "thumb/emit/printing.h"
#include "thumb/emit/select/select.h"
#include "thumb/emit/tables.h"
#include "thumb/emit/thunks.h"

LinkSymbol *native_symbol(Emitter *emitter, NativeId native) {
    REQUIRE(native < NATIVE_COUNT);
    LinkSymbol **symbol = &emitter->natives[native];
    if (!*symbol) *symbol = shared_symbol(emitter->assembly, natives[native].symbol);
    return *symbol;
}

static void declare_function(Emitter *emitter, const Function *function) {
    bool is_main = function == emitter->program->main;
    emitter->functions[function->index].symbol =
        is_main ? shared_symbol(emitter->assembly, "program_main") : private_symbol(emitter->assembly, function->name);
    if (function->kind != FUNCTION_CLOSURE) return;
    emitter->has_wrapped_closure |= wrapper_reason(emitter->counted, function) != WRAPPER_NONE;
    emitter->has_receiver_closure |= function->uses_receiver;
}

// The reports give a constant that has no place of its own that of its first use.
static void place_literal(const LinkSymbol *symbol, Span span) {
    ThumbData *data = symbol ? symbol->data : NULL;
    if (data && data->kind == DATA_LITERAL && !data->span.source) data->span = span;
}

static void place_literals(Assembly *assembly) {
    FOR_EACH (ThumbRoutine *, routine, assembly->routines)
        FOR_EACH (ThumbInstruction, instruction, routine->instructions)
            if (instruction.note.origin)
                place_literal(instruction.symbol, origin_in_program(*instruction.note.origin).span);
    FOR_EACH (ThumbData *, data, assembly->data)
        FOR_EACH (DataRelocation, relocation, data->relocations) place_literal(relocation.symbol, data->span);
}

Assembly *emit_program(Arena *arena, const CountedProgram *counted, const CompileOptions *options, Cpu cpu) {
    Program *program = counted_program(counted);
    Emitter emitter = {.arena = arena,
                       .assembly = new_assembly(arena, cpu),
                       .counted = counted,
                       .options = options,
                       .program = program,
                       .reach = counted_reach(counted),
                       .cpu = cpu,
                       .functions = NEW_ARRAY(arena, Callee, program->functions.count),
                       .wrappers = NEW_ARRAY(arena, LinkSymbol *, program->functions.count)};
    FOR_EACH (Function *, function, emitter.reach->live) declare_function(&emitter, function);
    emitter.has_general_printer = links_general_printer(&emitter);
    count_thunk_sites(&emitter);
    // A caller can then keep values in the registers that its callees turned out not to use.
    FunctionList order = callees_first(arena, program);
    FOR_EACH (Function *, function, order)
        if (emitter.reach->functions[function->index].is_live) emit_function(&emitter, function);
    emit_tables(&emitter);
    list_indirect_calls(&emitter);
    place_literals(emitter.assembly);
    return emitter.assembly;
}
