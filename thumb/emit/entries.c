// A wrapper ends by jumping to the body, which costs nothing when the linker puts the body next.
#include "thumb/emit/entries.h"

#include "compiler/support/text.h"
#include "thumb/emit/registers/moves.h"

// With more, r3 is not free to hold the count.
enum { INLINE_PADDING_LIMIT = 2 };

static void pad_in_line(Writer *writer, ThumbRoutine *routine, int parameters) {
    int padded = new_label(routine);
    write_move(writer, (Move){register_place(3), register_place(THUMB_IP)}, FLAGS_ANY);
    for (int last = parameters; last > 0; last--) {
        write_instruction(writer, (ThumbInstruction){THUMB_CMP, .rn = 3, IMMEDIATE(last), .flags = FLAGS_SET});
        write_instruction(writer, (ThumbInstruction){THUMB_BRANCH, .condition = CONDITION_HS, .label = padded});
        write_move(writer, (Move){register_place(last), constant_place(VALUE_UNDEFINED)}, FLAGS_ANY);
    }
    write_instruction(writer, (ThumbInstruction){THUMB_LABEL, .label = padded});
}

static void pad_by_runtime(Emitter *emitter, Writer *writer, int description) {
    write_instruction(writer, (ThumbInstruction){THUMB_PUSH, .registers = ARGUMENT_REGISTERS});
    write_move(writer, (Move){register_place(0), register_place(THUMB_LR)}, FLAGS_ANY);
    write_move(writer, (Move){register_place(1), constant_place(description)}, FLAGS_ANY);
    write_instruction(writer,
                      (ThumbInstruction){THUMB_CALL, .symbol = shared_symbol(emitter->assembly, "enter_padded")});
}

static LinkSymbol *emit_wrapper(Emitter *emitter, const Function *function) {
    LinkSymbol *symbol = private_symbol(emitter->assembly, format_text(emitter->arena, "%s (wrapper)", function->name));
    ThumbRoutine *routine = define_routine(emitter->assembly, symbol, ROUTINE_WRAPPER);
    routine->span = function->span;
    Writer writer = {.arena = emitter->arena, .cpu = emitter->cpu, .code = &routine->instructions};
    int parameters = function->parameters.count - 1;
    if (!function->has_rest && parameters <= INLINE_PADDING_LIMIT)
        pad_in_line(&writer, routine, parameters);
    else
        pad_by_runtime(emitter, &writer, parameters + (function->has_rest ? PADDED_REST_FLAG : 0));
    write_instruction(&writer,
                      (ThumbInstruction){THUMB_TAIL_JUMP, .symbol = emitter->functions[function->index].symbol});
    return symbol;
}

LinkSymbol *dynamic_entry(Emitter *emitter, const Function *function) {
    const FunctionReach *reach = &emitter->reach->functions[function->index];
    if (!reach->is_live || !reach->is_called_blindly) return NULL;
    if (wrapper_reason(emitter->counted, function) == WRAPPER_NONE) return emitter->functions[function->index].symbol;
    LinkSymbol **wrapper = &emitter->wrappers[function->index];
    if (!*wrapper) *wrapper = emit_wrapper(emitter, function);
    return *wrapper;
}
