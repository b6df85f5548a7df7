// --assert-facts: hands a value and a description of its fact to the runtime, which panics if they disagree.
#include "compiler/ir/program.h"
#include "thumb/emit/select/context.h"

// In the form of FactDescription (runtime/core/kinds.h). Closures, arrays and maps carry no trace of their site.
static LinkSymbol *describe_fact(Emitter *emitter, Fact fact) {
    Assembly *assembly = emitter->assembly;
    ThumbData *data = new_literal_data(emitter, "fact");
    append_word(assembly, data, fact.kinds);
    append_word(assembly, data, fact.is_ascii);
    append_literal(emitter, data, tagged_literal(emitter, constant_number(emitter->program, fact.low)));
    append_literal(emitter, data, tagged_literal(emitter, constant_number(emitter->program, fact.high)));
    Instruction *text = fact.text         ? constant_string(emitter->program, fact.text)
                        : fact.is_literal ? constant_boolean(emitter->program, true)
                                          : constant_undefined(emitter->program);
    append_literal(emitter, data, tagged_literal(emitter, text));
    for (int i = 0; fact.sites && i < fact.sites->count; i++) {
        const Class *class = fact.sites->sites[i]->class;
        if (!is_builtin(class)) append_halfword(assembly, data, (uint16_t)class_layout(emitter->counted, class)->first);
    }
    append_halfword(assembly, data, 0);
    return data->symbol;
}

void select_assertion(Selection *selection, const Instruction *assertion) {
    Emitter *emitter = selection->emitter;
    LinkSymbol *description = table_get(&emitter->literals, assertion->asserted);
    if (!description) {
        description = describe_fact(emitter, *assertion->asserted);
        table_put(emitter->arena, &emitter->literals, assertion->asserted, description);
    }
    call_native(selection, NATIVE_assert_fact, NULL,
                WORDS(input(selection, assertion, 0), address_of(selection->machine, description, 0)));
}
