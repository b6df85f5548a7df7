// The flash controller, and the two pages of information: the factory's (FICR) and the user's (UICR).
//
// A write can only clear bits. The processor stalls while the controller works, so READY is always set.
#include <string.h>

#include "thumb/emulator/chips/nrf5/peripheral.h"

// The longest that the product specifications allow.
enum { NRF51_WRITE_TIME = 46 * MICROSECOND, NRF51_ERASE_TIME = 22 * MILLISECOND };
enum { NRF52_WRITE_TIME = 42 * MICROSECOND, NRF52_ERASE_TIME = 87 * MILLISECOND };

// By this, Nordic's start-up code knows which errata to work round.
enum { NRF52833_KIND = 0x0d };

static const uint64_t FIRST_DEVICE_ID = 0x1d2c3b4a5e6f7081;

static bool start_write(Chip *chip) {
    if (WORD(chip->nvmc, NVMC_CONFIG) != NVMC_WRITE) return false;
    chip->machine->slept += chip->is_nrf52 ? NRF52_WRITE_TIME : NRF51_WRITE_TIME;
    alert_processor(chip->machine);
    return true;
}

static bool write_flash(void *context, uint32_t address, uint32_t value) {
    Chip *chip = context;
    if (!start_write(chip)) return false;
    for (int i = 0; i < 4; i++) chip->machine->flash[address + i] &= (uint8_t)(value >> 8 * i);
    return true;
}

static void erase_page(Peripheral *nvmc, uint32_t offset) {
    if (offset != NVMC_ERASEPAGE) return;
    Machine *machine = nvmc->machine;
    const Board *board = machine_board(machine);
    uint32_t address = WORD(nvmc, NVMC_ERASEPAGE);
    if (WORD(nvmc, NVMC_CONFIG) != NVMC_ERASE || address % board->flash_page_size || address >= board->flash_size) {
        stop_machine(machine, "the program erased 0x%x, which is no page of flash, or erasing is not enabled", address);
        return;
    }
    memset(machine->flash + address, 0xff, board->flash_page_size);
    machine->slept += nvmc->chip->is_nrf52 ? NRF52_ERASE_TIME : NRF51_ERASE_TIME;
    alert_processor(machine);
}

static const RegisterRun registers[] = {{NVMC_READY, 1, 1}, {NVMC_CONFIG, 2, 0}, {NVMC_ICACHECNF, 1, 0}};

static const PeripheralKind nvmc_kind = {sizeof(Peripheral), REGISTERS(registers), .after_write = erase_page};

static bool read_ficr(void *context, uint32_t offset, uint32_t *value) {
    const Machine *machine = context;
    const Board *board = machine_board(machine);
    uint64_t device_id = FIRST_DEVICE_ID + machine->number;
    uint32_t coefficient = (offset - FICR_TEMP) / 4;
    if (coefficient < TEMP_COEFFICIENT_COUNT) {
        *value = factory_coefficient(coefficient);
        return true;
    }
    switch (offset) {
    case FICR_CHIP_KIND: *value = NRF52833_KIND; return true;
    case FICR_CHIP_REVISION: *value = 1; return true;
    case FICR_CODEPAGESIZE: *value = board->flash_page_size; return true;
    case FICR_CODESIZE: *value = board->flash_size / board->flash_page_size; return true;
    case FICR_DEVICEID: *value = (uint32_t)(device_id >> 32); return true;
    case FICR_DEVICEID + 4: *value = (uint32_t)device_id; return true;
    default: return false;
    }
}

static bool write_ficr(void *context, uint32_t offset, uint32_t value) {
    (void)context, (void)offset, (void)value;
    return false;
}

static bool read_uicr(void *context, uint32_t offset, uint32_t *value) {
    *value = ((Chip *)context)->uicr[offset / 4];
    return true;
}

static bool write_uicr(void *context, uint32_t offset, uint32_t value) {
    Chip *chip = context;
    if (start_write(chip))
        chip->uicr[offset / 4] &= value;
    else
        stop_machine(chip->machine, "the program wrote the UICR while writing is not enabled");
    return true;
}

void attach_flash(Chip *chip) {
    Machine *machine = chip->machine;
    machine->user_page = memset(chip->uicr, 0xff, sizeof chip->uicr);
    chip->nvmc = add_peripheral(chip, &nvmc_kind, "NVMC", NRF_NVMC);
    machine->write_flash = write_flash;
    machine->write_flash_context = chip;
    add_register_page(machine, (RegisterPage){"FICR", NRF_FICR, machine, read_ficr, .write = write_ficr});
    add_register_page(machine, (RegisterPage){"UICR", NRF_UICR, chip, read_uicr, .write = write_uicr});
}
