// The handler of svc and of faults: it prints the panic line and stops.
#include "runtime/chips/panic.h"

#include "runtime/chips/chip.h"
#include "runtime/chips/system.h"
#include "runtime/core/value.h"
#include "runtime/linking.h"

enum { SVC_OPCODE = 0xdf, DIGIT_LIMIT = 10 };

// A line that is read from a screen must fit it, and be typed in again.
enum { SCREEN_RETURN_LIMIT = 12 };

// A push that does not fit leaves sp, and so the frame, this many words from the bottom at most.
enum { OVERFLOW_MARGIN = 8 };

static void write_text(const char *text) {
    while (*text) board_write_byte(*text++);
}

static void write_hex(const char *prefix, uint32_t value) {
    write_text(prefix);
    for (int shift = 28; shift >= 0; shift -= 4) {
        uint32_t digit = value >> shift & 15;
        if (value >> shift || !shift) board_write_byte(digit + (digit < 10 ? '0' : 'a' - 10));
    }
}

// By long division in binary, because a division routine would be larger. The lowest digit comes first.
static int split_digits(uint32_t value, uint8_t *digits) {
    int count = 0;
    do {
        uint32_t remainder = 0;
        for (int bit = 0; bit < 32; bit++) {
            remainder = remainder * 2 + (value >> 31);
            value *= 2;
            if (remainder < 10) continue;
            remainder -= 10;
            value++;
        }
        digits[count++] = remainder;
    } while (value);
    return count;
}

static bool follows_code(uint32_t address) {
    return address >= (uint32_t)(&image_header + 1) && address <= (uint32_t)link_flash_end;
}

static bool is_return_address(uint32_t word) {
    if (!(word & 1) || !follows_code(word)) return false;
    const uint16_t *next = (const uint16_t *)(word - 1);
    return is_long_call(next[-2], next[-1]) || is_register_call(next[-1]);
}

static void write_return_addresses(const uint32_t *sp) {
    int left = IS_HANDHELD ? SCREEN_RETURN_LIMIT : PANIC_LINE_RETURN_LIMIT;
    for (const uint32_t *word = sp; word < link_stack_top && left; word++) {
        if (!is_return_address(*word)) continue;
        write_hex(" ", word - sp);
        write_hex("=", *word);
        left--;
    }
}

static int32_t svc_code(uint32_t operand, const ExceptionFrame *frame, const uint32_t *r4_to_r11) {
#define PANIC_CODE(reason, code, words) code,
    static const uint16_t codes[] = {PANIC_REASONS(PANIC_CODE)};
    uint32_t reason = operand >> PANIC_REASON_SHIFT, number = operand & ((1 << PANIC_REASON_SHIFT) - 1);
    Value culprit = number < 4 ? frame->r0_to_r3[number] : r4_to_r11[number - 4];
    if (reason == PANIC_EXPLICIT) return (int32_t)culprit;
    if (codes[reason] != PANIC_CODE_CAST) return codes[reason];
    return (int32_t)cast_panic_code(culprit, is_pointer(culprit) ? class_of(culprit) : 0);
}

// An svc with interrupts masked arrives as a fault, so the instruction tells the two apart, not the exception.
__attribute__((used, noreturn)) static void report_panic(const ExceptionFrame *frame, const uint32_t *r4_to_r11) {
    int32_t code = PANIC_CODE_STACK_OVERFLOW;
    uint32_t pc = 0, lr = 0;
    const uint32_t *sp = link_stack_bottom;
    if ((const uint32_t *)frame > link_stack_bottom + OVERFLOW_MARGIN) {
        code = PANIC_CODE_INTERNAL_ERROR;
        pc = frame->pc;
        lr = frame->lr;
        sp = (const uint32_t *)(frame + 1) + (frame->xpsr / XPSR_FRAME_PADDED & 1);
        const uint8_t *previous = (const uint8_t *)pc - 2;
        if (follows_code(pc) && previous[1] == SVC_OPCODE) {
            code = svc_code(previous[0], frame, r4_to_r11);
            pc -= 2;
        }
    }
    uint8_t digits[DIGIT_LIMIT];
    int count = split_digits(code < 0 ? -(uint32_t)code : (uint32_t)code, digits);
    write_text("\npanic ");
    if (code < 0) board_write_byte('-');
    for (int i = count; i--;) board_write_byte('0' + digits[i]);
    write_hex(" pc=", pc);
    write_hex(" lr=", lr);
    write_return_addresses(sp);
    board_write_byte('\n');
    chip_show_panic(digits, count);
}

__attribute__((naked)) void panic_handler(void) {
    __asm__(
        ".syntax unified\n"
        "mov r0, sp\n"
        "mov r1, lr\n"
        "movs r2, %0\n"
        "tst r1, r2\n"
        "beq 1f\n"
        "mrs r0, psp\n"
        "1: mov r1, r8\n"
        "mov r2, r10\n"
        "mov r3, r11\n"
        "push {r2, r3}\n"
        "mov r2, r9\n"
        "push {r1, r2}\n"
        "push {r4-r7}\n"
        "mov r1, sp\n"
        "bl report_panic" ::"i"(RETURN_TO_PROCESS_STACK));
}
