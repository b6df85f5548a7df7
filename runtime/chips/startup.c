// The vector table, the way from reset to runtime_main(), and the way out.
#include "runtime/chips/chip.h"
#include "runtime/chips/handheld/boot_loader.h"
#include "runtime/chips/system.h"
#include "runtime/linking.h"

void reset_handler(void);
void panic_handler(void);

static void (*handlers[INTERRUPT_COUNT])(void);

static void dispatch_interrupt(void) {
    uint32_t exception;
    __asm__("mrs %0, ipsr" : "=r"(exception));
    handlers[exception - EXCEPTION_FIRST_INTERRUPT]();
}

void board_attach_interrupt(int number, void (*handler)(void)) {
    handlers[number] = handler;
    REGISTER(SYSTEM_CONTROL, NVIC_ENABLE + number / 32 * 4) = 1U << number % 32;
}

typedef struct VectorTable {
    ImageHeader header;
    void (*svc)(void);
    uint32_t unused[4];
    void (*interrupts[INTERRUPT_COUNT])(void);
#ifdef BOARD_SAMD51
    uint32_t unused_interrupts[SAMD_SINGLE_RESET_OFFSET / 4 - EXCEPTION_FIRST_INTERRUPT - INTERRUPT_COUNT];
    uint32_t boot_loader_mark;
#endif
} VectorTable;

// The M4's own faults are left disabled, so they escalate to HardFault. Their vectors still matter: the interface chip
// of a micro:bit v2 takes an image that has zeros there for a v1's, and refuses it.
#ifdef __ARM_ARCH_6M__
enum { FAULT_COUNT = 2 };
#else
enum { FAULT_COUNT = 5 };
#endif

__attribute__((section(".vectors"), used)) static const VectorTable vectors = {
    .header.handler_stack_top = (uint32_t)link_handler_stack_top - sizeof(HeapStatistics),
    .header.reset = (uint32_t)reset_handler,
    .header.fault_handlers = {[0 ... FAULT_COUNT - 1] = (uint32_t)panic_handler},
    .header.magic = IMAGE_MAGIC,
    .svc = panic_handler,
    .interrupts = {[0 ... INTERRUPT_COUNT - 1] = dispatch_interrupt},
#ifdef BOARD_SAMD51
    .boot_loader_mark = SAMD_SINGLE_RESET,
#endif
};

// An alias that the compiler cannot see through, since the host changes these words after linking.
__asm__(".global image_header\n .set image_header, vectors");

// The stores are volatile so that the loops do not become calls of memcpy and memset.
__attribute__((used, noreturn)) static void start_thread(void) {
    const uint32_t *from = link_data_load;
    for (volatile uint32_t *word = link_data_start; word < link_data_end;) *word++ = *from++;
    for (volatile uint32_t *word = link_bss_start; word < link_bss_end;) *word++ = 0;
    volatile HeapStatistics *statistics = board_heap_statistics();
    statistics->collections = statistics->peak_bytes = 0;
    chip_start();
    runtime_main();
    board_exit();
}

__attribute__((naked)) void reset_handler(void) {
    __asm__(
        ".syntax unified\n"
        "ldr r0, =link_stack_top\n"
        "msr psp, r0\n"
        "movs r0, %0\n"
        "msr control, r0\n"
        "isb\n"
        "ldr r0, =statics\n"
        "mov r9, r0\n"
        "bl start_thread\n"
        ".ltorg" ::"i"(CONTROL_PROCESS_STACK));
}

void board_exit(void) {
    REGISTER(SYSTEM_CONTROL, SCB_SCR) = SCR_NO_DEADLINE;
    for (;;) __asm__ volatile("wfi");
}

void board_reset(void) {
    __asm__ volatile("dsb" ::: "memory");
    REGISTER(SYSTEM_CONTROL, SCB_AIRCR) = AIRCR_RESET_REQUEST;
    for (;;) {
    }
}
