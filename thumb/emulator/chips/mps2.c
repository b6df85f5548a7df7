// The MPS2 board's UART, timer and counter, as far as the runtime uses them.
#include "thumb/emulator/chips/mps2.h"

#include "runtime/chips/mps2/registers.h"

enum { CYCLE_TIME = MICROSECOND / MPS2_MEGAHERTZ };

typedef struct Mps2 {
    Machine *machine;
    Alarm *alarm;
    uint32_t timer_control, timer_value;
    uint32_t prescale;
    Nanoseconds counter_start;
} Mps2;

static bool read_uart(void *context, uint32_t offset, uint32_t *value) {
    (void)context;
    *value = 0;
    return offset == MPS2_UART_STATE;
}

static bool write_uart(void *context, uint32_t offset, uint32_t value) {
    if (offset == MPS2_UART_DATA) send_to_console(context, (uint8_t)value);
    return offset == MPS2_UART_DATA || offset == MPS2_UART_CONTROL || offset == MPS2_UART_BAUDDIV;
}

static void count_down(Mps2 *board, uint32_t cycles) {
    if (board->timer_control & MPS2_TIMER_ENABLE)
        set_alarm(board->alarm, machine_time(board->machine) + (cycles + 1ULL) * CYCLE_TIME);
    else
        cancel_alarm(board->alarm);
}

static void reach_zero(void *context) {
    Mps2 *board = context;
    set_interrupt_line(board->machine, MPS2_TIMER_INTERRUPT, board->timer_control & MPS2_TIMER_INTERRUPT_ENABLE);
}

static bool read_timer(void *context, uint32_t offset, uint32_t *value) {
    *value = ((Mps2 *)context)->timer_control;
    return offset == MPS2_TIMER_CONTROL;
}

static bool write_timer(void *context, uint32_t offset, uint32_t value) {
    Mps2 *board = context;
    switch (offset) {
    case MPS2_TIMER_INTCLEAR: set_interrupt_line(board->machine, MPS2_TIMER_INTERRUPT, false); return true;
    case MPS2_TIMER_CONTROL: board->timer_control = value; break;
    case MPS2_TIMER_VALUE: board->timer_value = value; break;
    default: return false;
    }
    count_down(board, board->timer_value);
    return true;
}

static void reset_timer(void *context) { write_timer(context, MPS2_TIMER_CONTROL, 0); }

static Nanoseconds count_time(const Mps2 *board) { return (board->prescale + 1ULL) * CYCLE_TIME; }

static bool read_counter(void *context, uint32_t offset, uint32_t *value) {
    const Mps2 *board = context;
    *value = (uint32_t)((machine_time(board->machine) - board->counter_start) / count_time(board));
    return offset == MPS2_FPGA_COUNTER;
}

static bool write_counter(void *context, uint32_t offset, uint32_t value) {
    Mps2 *board = context;
    if (offset == MPS2_FPGA_PRESCALE) board->prescale = value;
    if (offset == MPS2_FPGA_COUNTER) board->counter_start = machine_time(board->machine) - value * count_time(board);
    return offset == MPS2_FPGA_PRESCALE || offset == MPS2_FPGA_COUNTER;
}

void attach_mps2(Machine *machine) {
    machine->clock_interrupt = MPS2_TIMER_INTERRUPT;
    Mps2 *board = NEW(machine->arena, Mps2);
    *board = (Mps2){.machine = machine, .alarm = new_alarm(machine, reach_zero, board)};
    // The runtime's guard below the stack is not needed here, where nothing answers at those addresses.
    static const uint32_t protection_unit[] = {MPU_CTRL, MPU_RBAR, MPU_RASR};
    for (int i = 0; i < COUNT(protection_unit); i++)
        PUSH(machine->arena, machine->inert_registers, SYSTEM_CONTROL + protection_unit[i]);
    add_register_page(machine, (RegisterPage){"UART0", MPS2_UART, machine, read_uart, .write = write_uart});
    add_register_page(machine,
                      (RegisterPage){"TIMER0", MPS2_TIMER, board, read_timer, write_timer, .reset = reset_timer});
    add_register_page(machine, (RegisterPage){"FPGAIO", MPS2_FPGA, board, read_counter, .write = write_counter});
}
