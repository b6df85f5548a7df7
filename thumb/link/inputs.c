// Takes in the objects, and joins their symbols to each other's and to the assembly's.
//
// Packages see each other's names first, then the runtime's, and then the libraries'. So a package may use for itself
// a name that the runtime has, and a library gives only what nobody else does.
#include "thumb/link/demangle.h"
#include "thumb/link/units.h"

static bool assembly_defines(const LinkSymbol *symbol) {
    return symbol->routine || symbol->data || symbol->is_constant;
}

void report_in_input(Linker *linker, const LinkInput *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *problem = format_text_list(linker->arena, format, arguments);
    va_end(arguments);
    if (!input->given) BUG("in the runtime, %s", problem);
    report_error(linker->log, input->given->reached_from, "%s cannot be linked: %s", input->given->title, problem);
}

static LinkInput *add_input(Linker *linker, InputKind kind, const LinkObject *given, const void *bytes, size_t size) {
    LinkInput *input = NEW(linker->arena, LinkInput);
    *input = (LinkInput){kind, .given = given};
    const char *problem = read_object(linker->arena, &input->object, bytes, size, kind == INPUT_RUNTIME);
    if (problem) {
        report_in_input(linker, input, "%s", problem);
        input->object = (ObjectFile){0};
    }
    input->shared_symbols = NEW_ARRAY(linker->arena, LinkSymbol *, input->object.symbol_count);
    PUSH(linker->arena, linker->inputs, input);
    return input;
}

// Whether the symbol lies in a copy of a COMDAT group that an earlier input has too.
static bool is_in_spare_copy(Linker *linker, LinkInput *input, const Elf32_Sym *symbol) {
    const char *group = symbol->st_shndx == SHN_ABS ? NULL : input->object.sections[symbol->st_shndx].group;
    if (!group) return false;
    const Name *signature = intern_text(&linker->group_names, group);
    if (!table_get(&linker->group_owners, signature)) table_put(linker->arena, &linker->group_owners, signature, input);
    return table_get(&linker->group_owners, signature) != input;
}

static bool is_weak(const Elf32_Sym *symbol) { return ELF32_ST_BIND(symbol->st_info) == STB_WEAK; }

// What the name means to the input.
static LinkSymbol *find_symbol(Linker *linker, const LinkInput *input, const char *name) {
    LinkSymbol *shared = shared_symbol(linker->assembly, name);
    LinkSymbol *own = input->kind == INPUT_PACKAGE ? table_get(&linker->packages_own, shared) : NULL;
    return own ? own : shared;
}

static void define_symbol(Linker *linker, LinkInput *input, const Elf32_Sym *symbol) {
    const char *name = symbol_name(&input->object, symbol);
    LinkSymbol *defined = find_symbol(linker, input, name);
    const Definition *earlier = table_get(&linker->definitions, defined);
    bool is_taken = earlier || assembly_defines(defined);
    if (is_taken && input->kind == INPUT_PACKAGE && (!earlier || earlier->input->kind == INPUT_RUNTIME)) {
        LinkSymbol *own = private_symbol(linker->assembly, name);
        table_put(linker->arena, &linker->packages_own, defined, own);
        defined = own;
    } else if (is_taken && (is_weak(symbol) || input->kind == INPUT_LIBRARY)) {
        return;
    } else if (is_taken && !(earlier && is_weak(earlier->symbol))) {
        report_in_input(linker, input, "'%s' is also defined by %s", readable_name(linker->arena, name),
                        earlier && earlier->input->given ? earlier->input->given->title : "the compiler");
        return;
    }
    Definition definition = {input, symbol};
    table_put(linker->arena, &linker->definitions, defined, arena_copy(linker->arena, &definition, sizeof definition));
}

static void define_symbols(Linker *linker, LinkInput *input) {
    for (int i = 0; i < input->object.symbol_count; i++) {
        const Elf32_Sym *symbol = &input->object.symbols[i];
        if (ELF32_ST_BIND(symbol->st_info) == STB_LOCAL) continue;
        if (symbol->st_shndx == SHN_UNDEF || is_in_spare_copy(linker, input, symbol))
            shared_symbol(linker->assembly, symbol_name(&input->object, symbol));
        else
            define_symbol(linker, input, symbol);
    }
}

static void join_symbols(Linker *linker, LinkInput *input) {
    for (int i = 0; i < input->object.symbol_count; i++) {
        const Elf32_Sym *symbol = &input->object.symbols[i];
        if (ELF32_ST_BIND(symbol->st_info) != STB_LOCAL)
            input->shared_symbols[i] = find_symbol(linker, input, symbol_name(&input->object, symbol));
    }
}

void read_inputs(Linker *linker) {
    const LinkOptions *options = linker->options;
    add_input(linker, INPUT_RUNTIME, NULL, options->runtime, options->runtime_size);
    FOR_EACH (const LinkObject *, object, options->objects)
        add_input(linker, INPUT_PACKAGE, object, object->bytes, object->size);
    FOR_EACH (LinkInput *, input, linker->inputs) define_symbols(linker, input);
    FOR_EACH (LinkInput *, input, linker->inputs) join_symbols(linker, input);
}

const Definition *find_in_libraries(Linker *linker, const LinkSymbol *symbol, const LinkInput *wanted_by) {
    FOR_EACH (Archive, archive, linker->options->libraries) {
        ArchiveMember member = find_archive_member(&archive, symbol->name);
        if (!member.bytes) continue;
        LinkInput *input = add_input(linker, INPUT_LIBRARY, wanted_by->given, member.bytes, member.size);
        input->units = NEW_ARRAY(linker->arena, LinkUnit *, input->object.section_count);
        define_symbols(linker, input);
        join_symbols(linker, input);
        break;
    }
    return table_get(&linker->definitions, symbol);
}
