// Only its first channel is modelled, which is on and always has room.
#include "thumb/emulator/core/trace_port.h"

#include "runtime/chips/system.h"
#include "thumb/emulator/core/machine.h"

static bool access_port(void *context, uint32_t address, int size, bool is_write, uint32_t *value) {
    uint32_t offset = address - TRACE_PORT;
    if (!is_write) *value = 1;
    for (int byte = 0; is_write && offset == ITM_STIMULUS && byte < size; byte++)
        send_to_console(context, (uint8_t)(*value >> 8 * byte));
    return offset == ITM_STIMULUS || (!is_write && (offset == ITM_TER || offset == ITM_TCR));
}

void attach_trace_port(Machine *machine) {
    add_register_page(machine, (RegisterPage){"the trace port", TRACE_PORT, machine, .access = access_port});
}
