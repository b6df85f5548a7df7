// The serial number and the restart of both micro:bits.
#include "runtime/chips/identity.h"

#include "runtime/chips/nrf5/nrf5.h"

uint32_t chip_serial_number(int word) { return REGISTER(NRF_FICR, FICR_DEVICEID + 4 * word); }

void chip_restart(void) {
    REGISTER(NRF_CLOCK, POWER_GPREGRET) = OWN_RESET_MARK;
    board_reset();
}
