// Runs the runtime's soft double and integer division on both processors, and compares each bit with the host's.
//
//     arithmetic_test [CASES [SEED]]      CASES for each operation and processor
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

#include "compiler/support/text.h"
#include "thumb/library/embedded.h"
#include "thumb/link/linker.h"

enum { BATCH = 4096, DEFAULT_BATCHES = 4, FLASH_BYTES = 0x80000, RAM_BYTES = 0x20000 };
enum { DRIVER = FLASH_BYTES - 0x1000, INPUTS = RAM_START + 0x1000, OUTPUTS = INPUTS + BATCH * 16 };

// r1:r0 and r3:r2.
typedef struct Operands {
    uint64_t a, b;
} Operands;

typedef enum Shape { DOUBLE, FLOAT, WORD, DIVISIBLE, PAIR } Shape;  // DIVISIBLE: words, the second not 0

typedef struct Subject {
    const char *symbol;
    Shape operands, result;
    uint64_t (*expected)(Operands);
} Subject;

static double as_double(uint64_t bits) {
    return (union {
               uint64_t bits;
               double number;
           }){bits}
        .number;
}
static uint64_t as_bits(double number) {
    return (union {
               double number;
               uint64_t bits;
           }){number}
        .bits;
}
static float as_float(uint32_t bits) {
    return (union {
               uint32_t bits;
               float number;
           }){bits}
        .number;
}
static uint32_t float_bits(float number) {
    return (union {
               float number;
               uint32_t bits;
           }){number}
        .bits;
}

static uint32_t wrap(double x) { return isfinite(x) ? (uint32_t)(int64_t)fmod(x, 0x1p32) : 0; }
static double round_half_up(double x) { return copysign(x - floor(x) >= 0.5 ? floor(x) + 1 : floor(x), x); }
static uint64_t divide(int64_t m, int64_t n) { return n ? (uint64_t)(m % n) << 32 | (uint32_t)(m / n) : 0; }

// SUBJECT(symbol, operands, result, what the host says), of doubles x and y, or of words m and n.
#define SUBJECTS(SUBJECT)                                                       \
    SUBJECT(double_add, DOUBLE, DOUBLE, as_bits(x + y))                         \
    SUBJECT(double_subtract, DOUBLE, DOUBLE, as_bits(x - y))                    \
    SUBJECT(double_multiply, DOUBLE, DOUBLE, as_bits(y *x))                     \
    SUBJECT(double_divide, DOUBLE, DOUBLE, as_bits(x / y))                      \
    SUBJECT(double_remainder, DOUBLE, DOUBLE, as_bits(fmod(x, y)))              \
    SUBJECT(double_square_root, DOUBLE, DOUBLE, as_bits(sqrt(x)))               \
    SUBJECT(double_floor, DOUBLE, DOUBLE, as_bits(floor(x)))                    \
    SUBJECT(double_ceil, DOUBLE, DOUBLE, as_bits(ceil(x)))                      \
    SUBJECT(double_trunc, DOUBLE, DOUBLE, as_bits(trunc(x)))                    \
    SUBJECT(double_round, DOUBLE, DOUBLE, as_bits(round_half_up(x)))            \
    SUBJECT(double_less, DOUBLE, WORD, x < y)                                   \
    SUBJECT(double_less_equal, DOUBLE, WORD, x <= y)                            \
    SUBJECT(double_equal, DOUBLE, WORD, x == y)                                 \
    SUBJECT(__aeabi_dcmpgt, DOUBLE, WORD, x > y)                                \
    SUBJECT(__aeabi_dcmpge, DOUBLE, WORD, x >= y)                               \
    SUBJECT(__aeabi_dcmpun, DOUBLE, WORD, isunordered(x, y))                    \
    SUBJECT(double_to_int32, DOUBLE, WORD, wrap(x))                             \
    SUBJECT(__aeabi_d2f, DOUBLE, FLOAT, float_bits((float)x))                   \
    SUBJECT(__aeabi_f2d, FLOAT, DOUBLE, as_bits(as_float(m)))                   \
    SUBJECT(__aeabi_l2d, WORD, DOUBLE, as_bits((double)(int64_t)operands.a))    \
    SUBJECT(__aeabi_ul2d, WORD, DOUBLE, as_bits((double)operands.a))            \
    SUBJECT(double_from_int32, WORD, DOUBLE, as_bits((int32_t)m))               \
    SUBJECT(double_from_uint32, WORD, DOUBLE, as_bits(m))                       \
    SUBJECT(int32_divide, WORD, WORD, (uint32_t)divide((int32_t)m, (int32_t)n)) \
    SUBJECT(int32_remainder, WORD, WORD, divide((int32_t)m, (int32_t)n) >> 32)  \
    SUBJECT(uint32_divide, WORD, WORD, (uint32_t)divide(m, n))                  \
    SUBJECT(uint32_remainder, DIVISIBLE, WORD, m % n)                           \
    SUBJECT(__aeabi_idivmod, WORD, PAIR, divide((int32_t)m, (int32_t)n))        \
    SUBJECT(__aeabi_uidivmod, WORD, PAIR, divide(m, n))

#define DEFINE_EXPECTED(symbol, operand_shape, result_shape, expression) \
    static uint64_t expect_##symbol(Operands operands) {                 \
        double x = as_double(operands.a), y = as_double(operands.b);     \
        uint32_t m = operands.a, n = operands.a >> 32;                   \
        (void)x, (void)y, (void)m, (void)n;                              \
        return expression;                                               \
    }
SUBJECTS(DEFINE_EXPECTED)

#define SUBJECT_ROW(symbol, operands, result, expression) {#symbol, operands, result, expect_##symbol},
static const Subject subjects[] = {SUBJECTS(SUBJECT_ROW)};

static uint64_t draw(uint64_t *state) {
    *state ^= *state << 13, *state ^= *state >> 7, *state ^= *state << 17;
    return *state;
}

// Uniform bits seldom make a tie or a long carry; runs of ones and zeros do.
static uint64_t draw_pattern(uint64_t *state, int width) {
    uint64_t mask = (UINT64_C(1) << width) - 1, bits = draw(state);
    switch (draw(state) % 6) {
    case 0: return bits << draw(state) % (width + 1) & mask;
    case 1: return (bits & mask) >> draw(state) % (width + 1);
    case 2: return ~((bits & mask) >> draw(state) % (width + 1)) & mask;
    case 3:
        bits = 0;
        for (int runs = draw(state) % 4; runs > 0; runs--) bits ^= mask >> draw(state) % width;
        return bits;
    default: return bits & mask;
    }
}

static uint64_t draw_double(uint64_t *state) {
    static const int landmarks[] = {0,    0,         512,       1023 - 149, 1023 - 126, 1023,
                                    1023, 1023 + 31, 1023 + 52, 1150,       1535,       2047};
    static const int spreads[] = {1, 3, 64, 2048};
    int spread = spreads[draw(state) % COUNT(spreads)];
    uint64_t exponent = landmarks[draw(state) % COUNT(landmarks)] + draw(state) % spread - spread / 2;
    return draw(state) << 63 | (exponent & 2047) << 52 | draw_pattern(state, 52);
}

static Operands draw_operands(uint64_t *state, Shape shape) {
    if (shape != DOUBLE) {
        uint64_t m = draw_pattern(state, 32), n = draw_pattern(state, 32);
        return (Operands){(n == 0 && shape == DIVISIBLE ? 1 : n) << 32 | m, 0};
    }
    uint64_t a = draw_double(state), b = draw_double(state), nudge = draw(state) % 3 - 1;
    uint64_t near_exponent = ((a >> 52) + draw(state) % 121 - 60) & 2047;
    switch (draw(state) % 8) {
    case 0: return (Operands){a, (a + nudge) ^ draw(state) << 63};
    case 1: return (Operands){as_bits(as_double(a) * as_double(b)) + nudge, b};
    case 2: return (Operands){as_bits(as_double(a) * as_double(a)) + nudge, b};
    case 3:
    case 4: return (Operands){a, (b & ~(UINT64_C(2047) << 52)) | near_exponent << 52};
    default: return (Operands){a, b};
    }
}

static bool agree(Shape shape, uint64_t found, uint64_t expected) {
    if (shape == DOUBLE && isnan(as_double(expected))) return isnan(as_double(found));
    if (shape == FLOAT && isnan(as_float(expected))) return isnan(as_float(found));
    return shape == DOUBLE || shape == PAIR ? found == expected : (uint32_t)found == expected;
}

// An image whose program is never run: it only lists the subjects, so that they are linked.
static const Image *link_subjects(Arena *arena, const Board *board) {
    Assembly *assembly = new_assembly(arena, board->cpu);
    ThumbData *list = define_data(assembly, shared_symbol(assembly, "program_main"), DATA_LITERAL);
    for (size_t i = 0; i < COUNT(subjects); i++)
        append_address(assembly, list, shared_symbol(assembly, subjects[i].symbol), 0);
    append_zeros(assembly, define_data(assembly, shared_symbol(assembly, "statics"), DATA_ZEROED), 16);
    const EmbeddedFile *runtime = embedded_file(format_text(arena, "runtime/%s.o", board->name));
    Log log = {.arena = arena};
    LinkOptions options = {.board = board, .runtime = runtime->bytes, .runtime_size = runtime->size};
    return finish_link(begin_link(assembly, &options, &log));
}

static uc_engine *open_processor(const Image *image) {
    // 1: ldm r4!, {r0-r3}; blx r6; stm r5!, {r0, r1}; cmp r4, r7; bne 1b
    static const uint16_t driver[] = {0xcc0f, 0x47b0, 0xc503, 0x42bc, 0xd1fa};
    uc_engine *engine;
    if (uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &engine) != UC_ERR_OK) exit(EXIT_FAILURE);
    uc_mem_map(engine, image->board->flash_start, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC);
    uc_mem_map(engine, RAM_START, RAM_BYTES, UC_PROT_READ | UC_PROT_WRITE);
    FOR_EACH (ImageSegment, segment, image->segments)
        uc_mem_write(engine, segment.address, segment.bytes, segment.size);
    uc_mem_write(engine, DRIVER, driver, sizeof driver);
    return engine;
}

static bool run_batch(uc_engine *engine, uint32_t routine, const Operands *operands, uint64_t *results) {
    int registers[] = {UC_ARM_REG_R4, UC_ARM_REG_R5, UC_ARM_REG_R6, UC_ARM_REG_R7, UC_ARM_REG_SP};
    uint32_t values[] = {INPUTS, OUTPUTS, routine | 1, OUTPUTS, INPUTS}, stack;
    for (size_t i = 0; i < COUNT(registers); i++) uc_reg_write(engine, registers[i], &values[i]);
    uc_mem_write(engine, INPUTS, operands, BATCH * sizeof *operands);
    if (uc_emu_start(engine, DRIVER | 1, DRIVER + 10, 0, 0) != UC_ERR_OK) return false;
    uc_mem_read(engine, OUTPUTS, results, BATCH * sizeof *results);
    uc_reg_read(engine, UC_ARM_REG_SP, &stack);
    return stack == INPUTS;
}

static bool check(uc_engine *engine, const Image *image, const Subject *subject, long cases, uint64_t seed) {
    const char *board = image->board->name;
    uint64_t state = seed * UINT64_C(0x9e3779b97f4a7c15) | 1, results[BATCH];
    Operands operands[BATCH];
    for (long done = 0; done < cases; done += BATCH) {
        for (int i = 0; i < BATCH; i++) operands[i] = draw_operands(&state, subject->operands);
        if (!run_batch(engine, find_image_symbol(image, subject->symbol)->address, operands, results)) {
            printf("FAIL %s on %s: it faulted, or left the stack changed\n", subject->symbol, board);
            return false;
        }
        for (int i = 0; i < BATCH; i++) {
            uint64_t expected = subject->expected(operands[i]);
            if (agree(subject->result, results[i], expected)) continue;
            printf("FAIL %s on %s: %016" PRIx64 " and %016" PRIx64 " give %016" PRIx64 ", not %016" PRIx64 "\n",
                   subject->symbol, board, operands[i].a, operands[i].b, results[i], expected);
            return false;
        }
    }
    printf("ok %s on %s\n", subject->symbol, board);
    return true;
}

int main(int count, char **arguments) {
    long cases = count > 1 ? strtol(arguments[1], NULL, 10) : DEFAULT_BATCHES * BATCH;
    uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
    bool passed = true;
    for (BoardId id = BOARD_MICROBIT_V1; id <= BOARD_MICROBIT_V2; id++) {
        Arena arena = {0};
        const Image *image = link_subjects(&arena, &boards[id]);
        uc_engine *engine = open_processor(image);
        for (size_t i = 0; i < COUNT(subjects); i++) passed &= check(engine, image, &subjects[i], cases, seed);
        uc_close(engine);
        arena_release(&arena);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
