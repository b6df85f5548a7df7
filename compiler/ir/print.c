// Prints the IR. A value is shown as `v3 = add.i32 v1, 2  : int[2..9]`: its operation, representation and fact.
#include "compiler/ir/print.h"

#include <stdlib.h>

#include "compiler/ir/operation.h"

enum { SITES_SHOWN = 6, TEXT_SHOWN = 40 };

static const char *const representation_suffixes[] = {[AS_TAGGED] = "", [AS_I32] = ".i32", [AS_F64] = ".f64"};

static void print_text(FILE *out, const Name *text) {
    fputc('"', out);
    for (int i = 0; i < MIN(text->length, TEXT_SHOWN); i++) {
        uint8_t byte = (uint8_t)text->text[i];
        fprintf(out, byte < ' ' || byte > '~' || byte == '"' || byte == '\\' ? "\\x%02x" : "%c", byte);
    }
    fputs(text->length > TEXT_SHOWN ? "\"..." : "\"", out);
}

static void print_number(FILE *out, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", number);
    fprintf(out, strtod(digits, NULL) == number ? "%.15g" : "%.17g", number);
}

static void print_sites(FILE *out, const SiteSet *set) {
    for (int i = 0; i < MIN(set->count, SITES_SHOWN); i++) {
        const Site *site = set->sites[i];
        fprintf(out, "%s%s", i ? " " : "{", site->function ? site->function->name : site->class->name);
        if (site->allocation) fprintf(out, "#%d", site->id);
    }
    fputs(set->count > SITES_SHOWN ? " ...}" : "}", out);
}

void print_fact(FILE *out, Fact fact) {
    // Sets of kinds come before their parts.
    static const struct {
        Kinds kinds;
        const char *name;
    } words[] = {
        {KINDS_ALL, "any"},
        {KIND_UNDEFINED, "undefined"},
        {KIND_NULL, "null"},
        {KINDS_BOOLEAN, "boolean"},
        {KIND_FALSE, "false"},
        {KIND_TRUE, "true"},
        {KINDS_NUMBER, "number"},
        {KINDS_RANGED, "real"},
        {KIND_INTEGER, "int"},
        {KIND_MINUS_ZERO, "-0"},
        {KIND_NAN, "NaN"},
        {KIND_STRING, "string"},
        {KINDS_BUFFER, "buffer"},
        {KIND_BUFFER, "heap buffer"},
        {KIND_FLASH_BUFFER, "flash buffer"},
        {KIND_IMAGE, "image"},
        {KIND_PACKED_IMAGE, "packed image"},
        {KIND_ARRAY, "array"},
        {KIND_MAP, "map"},
        {KIND_FUNCTION, "function"},
        {KIND_INSTANCE, "instance"},
    };
    if (!fact.kinds) fputs("never", out);
    Kinds left = fact.kinds;
    for (int i = 0; i < COUNT(words); i++) {
        if ((left & words[i].kinds) != words[i].kinds) continue;
        fprintf(out, "%s%s", left == fact.kinds ? "" : "|", words[i].name);
        left &= ~words[i].kinds;
        if (words[i].kinds == KIND_STRING && fact.is_literal) fputs(" literal", out);
        if (words[i].kinds == KIND_STRING && fact.is_ascii && !fact.is_literal) fputs(" in ASCII", out);
        Fact unbounded = fact_of_kinds(KINDS_RANGED);
        if (words[i].kinds & KINDS_RANGED && (fact.low != unbounded.low || fact.high != unbounded.high))
            fprintf(out, "[%.15g..%.15g]", fact.low, fact.high);
    }
    if (fact.sites) print_sites(out, fact.sites);
}

static void print_value(FILE *out, const Instruction *value) {
    if (!is_constant(value)) {
        fprintf(out, "v%d", value->id);
        return;
    }
    const Constant *constant = &value->constant;
    switch (constant->kind) {
    case CONSTANT_NUMBER: print_number(out, constant->number); break;
    case CONSTANT_STRING: print_text(out, constant->text); break;
    case CONSTANT_BUFFER: fprintf(out, "buffer(%d)", constant->text->length); break;
    case CONSTANT_FUNCTION: fprintf(out, "function(%s)", constant->function->name); break;
    default: print_fact(out, value->fact);
    }
}

static void print_payload(FILE *out, const Instruction *instruction) {
    switch (payload_of(instruction->operation)) {
    case PAYLOAD_LOCAL: fprintf(out, " local%d", instruction->local->index); break;
    case PAYLOAD_GLOBAL: fprintf(out, " %s", instruction->global->name); break;
    case PAYLOAD_FIELD: fprintf(out, " .%s", instruction->field->member->name->text); break;
    case PAYLOAD_CLASS: fprintf(out, " %s", instruction->class->name); break;
    case PAYLOAD_FUNCTION: fprintf(out, " %s", instruction->function->name); break;
    case PAYLOAD_NATIVE: fprintf(out, " %s", instruction->native->symbol); break;
    case PAYLOAD_BOUNDS: fputs(instruction->in_bounds ? " in_bounds" : "", out); break;
    case PAYLOAD_DISPATCH:
        fprintf(out, " .%s(%d classes)", instruction->dispatch->member->name->text, instruction->dispatch->cases.count);
        break;
    case PAYLOAD_ACCESS:
        fprintf(out, " %s",
                instruction->access.class        ? instruction->access.class->name
                : instruction->access.is_dynamic ? "any"
                                                 : "");
        if (instruction->access.member) fprintf(out, ".%s", instruction->access.member->name->text);
        break;
    case PAYLOAD_RELATION:
        if (instruction->relation.test != OP_REFINE)
            fprintf(out, " %s%s", instruction->relation.outcome ? "" : "!", operation_name(instruction->relation.test));
        break;
    default: break;
    }
}

void print_instruction(FILE *out, const Instruction *instruction) {
    fputs("    ", out);
    if (has_result(instruction)) fprintf(out, "v%d = ", instruction->id);
    fprintf(out, "%s%s", operation_name(instruction->operation), representation_suffixes[instruction->representation]);
    if (instruction->is_frozen) fputs(" frozen", out);
    print_payload(out, instruction);
    FOR_EACH (Instruction *, value, instruction->operands) {
        fputs(value_index ? ", " : " ", out);
        print_value(out, value);
    }
    if (is_terminator(instruction->operation))
        FOR_EACH (Block *, successor, instruction->block->successors)
            fprintf(out, "%s b%d", successor_index ? "," : " ->", successor->id);
    if (has_result(instruction)) {
        fputs("  : ", out);
        print_fact(out, instruction->fact);
    }
    fputc('\n', out);
}

void print_function(FILE *out, const Function *function) {
    fprintf(out, "function %s%s : ", function->name, representation_suffixes[function->result_representation]);
    print_fact(out, function->result);
    fputc('\n', out);
    FOR_EACH (Block *, block, function->blocks) {
        fprintf(out, "  b%d:", block->id);
        FOR_EACH (Block *, predecessor, block->predecessors)
            fprintf(out, "%s b%d", predecessor_index ? "," : " <-", predecessor->id);
        fputs(block->is_cold ? " (cold)\n" : "\n", out);
        FOR_EACH_INSTRUCTION (instruction, block) print_instruction(out, instruction);
    }
    fputc('\n', out);
}

static void print_storage(FILE *out, const char *prefix, const char *name, const Storage *storage) {
    fprintf(out, "%s%s%s : ", prefix, name, representation_suffixes[storage->representation]);
    print_fact(out, storage->fact);
    fputs(storage->is_initialized ? " (initialized)\n" : "\n", out);
}

void print_program(FILE *out, const Program *program) {
    FOR_EACH (Class *, class, program->classes) {
        if (class->builtin != CLASS_FIRST_PROGRAM) continue;
        fprintf(out, "class %s%s%s\n", class->name, class->parent ? " extends " : "",
                class->parent ? class->parent->name : "");
        FOR_EACH (Field *, field, class->fields)
            if (!field->is_dropped) print_storage(out, "    .", field->member->name->text, &field->storage);
    }
    FOR_EACH (Global *, global, program->globals) print_storage(out, "global ", global->name, &global->storage);
    fputc('\n', out);
    FOR_EACH (Function *, function, program->functions)
        if (function->blocks.count) print_function(out, function);
}
