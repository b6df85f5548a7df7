// Puts a panic into words: its reason, the value at fault, and for a full heap what fills it.
#include "tools/reports/panic.h"

#include "runtime/core/panic_codes.h"
#include "tools/reports/full_heap.h"
#include "tools/reports/stack.h"

enum { SVC_OPCODE = 0xdf };

typedef struct Panic {
    int code;
    PanicReason reason;  // PANIC_EXPLICIT if only the code is known
    Trace trace;
    const DeviceMemory *memory;  // NULL if the panic happened on a board
    Value culprit;
} Panic;

typedef struct PanicMeaning {
    int code;
    const char *words;
} PanicMeaning;

#define PANIC_MEANING(name, code, words) {code, words},
static const PanicMeaning reason_meanings[] = {PANIC_REASONS(PANIC_MEANING)};
static const PanicMeaning code_meanings[] = {PANIC_CODES(PANIC_MEANING)};

// Gives the number of the register at fault, or -1 if the instruction is not the svc of a panic.
static int decode_svc(const Image *image, uint32_t address, PanicReason *reason) {
    const uint8_t *bytes = image_bytes_at(image, address, 2);
    if (!bytes || bytes[1] != SVC_OPCODE || bytes[0] >> PANIC_REASON_SHIFT >= PANIC_REASON_COUNT) return -1;
    *reason = bytes[0] >> PANIC_REASON_SHIFT;
    return bytes[0] & ((1 << PANIC_REASON_SHIFT) - 1);
}

// Without the device's memory, the code's last digit still tells the kind of value.
static const char *describe_culprit(const Panic *panic) {
    if (panic->memory) return describe_value(panic->memory, panic->culprit);
    static const struct {
        Value value;
        ClassNumber class_number;
        const char *words;
    } samples[] = {
        {VALUE_UNDEFINED, 0, "undefined"}, {VALUE_NULL, 0, "null"},       {VALUE_TRUE, 0, "a boolean"},
        {4, CLASS_NUMBER, "a number"},     {4, CLASS_STRING, "a string"}, {4, CLASS_FUNCTION, "a function"},
    };
    for (int i = 0; i < COUNT(samples); i++)
        if ((int)cast_panic_code(samples[i].value, samples[i].class_number) == panic->code) return samples[i].words;
    return "an object of another class";
}

static const char *general_words(const Panic *panic) {
    for (int i = 0; panic->reason == PANIC_EXPLICIT && i < COUNT(code_meanings); i++)
        if (code_meanings[i].code == panic->code) return code_meanings[i].words;
    return reason_meanings[panic->reason].words;
}

static const char *panic_words(Arena *arena, const Panic *panic) {
    const char *subject = panic->trace.subject, *general = general_words(panic);
    const char *found = reason_meanings[panic->reason].code == PANIC_CODE_CAST ? describe_culprit(panic) : NULL;
    if (panic->reason == PANIC_NULL && subject) return format_text(arena, "cannot use '%s' of %s", subject, found);
    if (panic->reason == PANIC_WRONG_CLASS && subject)
        return format_text(arena, "expected %s, but found %s", subject, found);
    if (panic->reason == PANIC_NOT_FUNCTION && subject)
        return format_text(arena, "'%s' is not a function: it is %s", subject, found);
    if (found) return format_text(arena, "%s: it is %s", general, found);
    if (panic->reason == PANIC_UNCAUGHT && panic->memory)
        return format_text(arena, "%s: %s", general, show_value(panic->memory, panic->culprit));
    if (panic->reason != PANIC_MISSING_PROPERTY && panic->reason != PANIC_DELETE_ON_CLASS) return general;
    if (subject) general = format_text(arena, "%s, here '%s'", general, subject);
    return panic->memory ? format_text(arena, "%s: it is %s", general, describe_culprit(panic)) : general;
}

static void append_panic(Text *out, const Panic *panic, const char *fault) {
    text_print(out, "panic %d: %s\n", panic->code, fault ? fault : panic_words(out->arena, panic));
    append_trace(out, &panic->trace);
}

void describe_panic(Text *out, const DeviceMemory *memory, const EmulatorResult *result) {
    const CpuState *state = memory->state;
    Panic panic = {.code = result->panic.code, .memory = memory};
    int at_fault = result->reason ? -1 : decode_svc(memory->image, state->registers[CPU_PC], &panic.reason);
    if (at_fault >= 0) panic.culprit = state->registers[at_fault];
    const uint32_t overflowed[COUNT(state->registers)] = {[CPU_SP] = RAM_START};
    bool has_overflowed = at_fault < 0 && panic.code == PANIC_CODE_STACK_OVERFLOW;
    trace_stack(new_tracer(out->arena, memory->image), has_overflowed ? overflowed : state->registers, state->ram,
                &panic.trace);
    append_panic(out, &panic, result->reason);
    if (!memory->counted)
        text_print(out, "help: for names and lines, run the source, or give it to `thumbc panic` with this line:\n%s\n",
                   result->panic.line);
    else if (panic.reason == PANIC_OUT_OF_MEMORY)
        describe_full_heap(out, memory, panic.culprit);
}

// A line from another build would give a plausible and wrong trace, so what can be checked is.
static bool fits_image(const Image *image, Panic *panic) {
    if (panic->code == PANIC_CODE_STACK_OVERFLOW) return panic->trace.frames.count > 0;
    if (!panic->trace.frames.count || decode_svc(image, panic->trace.frames.items[0].address, &panic->reason) < 0)
        return panic->code == PANIC_CODE_INTERNAL_ERROR;
    int expected = reason_meanings[panic->reason].code;
    return panic->reason == PANIC_EXPLICIT || panic->code == expected ||
           (expected == PANIC_CODE_CAST && panic->code / 10 == PANIC_CODE_CAST / 10);
}

void describe_panic_line(Text *out, Log *log, const Image *image, const char *text) {
    Panic panic = {0};
    if (!trace_panic_line(new_tracer(out->arena, image), text, &panic.code, &panic.trace)) {
        report_error(log, (Span){0}, "the text holds no panic line");
        report_help(log, "the board prints one on its serial port, such as `panic 989 pc=1a2c lr=1b01 3=1c05`");
    } else if (!fits_image(image, &panic)) {
        report_error(log, (Span){0}, "the panic line does not come from this build of the program");
        report_help(log, "give the same source, --board and options that the flashed image was built with");
    } else {
        append_panic(out, &panic, NULL);
    }
}
