// The SAMD's flash controller, and the processor's cache. Stores to flash fill a page buffer, which a command writes.
#include <string.h>

#include "thumb/emulator/chips/samd51/units.h"

enum { NVMCTRL_PARAM = 0x08, PAGE_BYTES = 512, QUAD_WORD_BYTES = 16 };
enum { PAGES_OF_512_BYTES = 6 << 16, BOOT_PROTECTION_16_KB = 13 << 8, SMALLEST_WRITE = 8 };

// Typical, by the data sheet.
enum { WRITE_TIME = 1500 * MICROSECOND, ERASE_TIME = 50 * MILLISECOND };

typedef struct Flash {
    Unit unit;
    Nanoseconds ready;
    bool has_stale_cache;
    uint8_t buffer[PAGE_BYTES];
} Flash;

static bool is_erased(const uint8_t *bytes, size_t size) {
    return bytes[0] == ERASED_FLASH && !memcmp(bytes, bytes + 1, size - 1);
}

// Gives NULL if those bytes may not change.
static uint8_t *begin_change(Flash *flash, uint32_t size, Nanoseconds time) {
    Unit *unit = &flash->unit;
    uint32_t address = unit_get(unit, NVMCTRL_ADDR) / size * size;
    uint8_t *bytes = flash_bytes(unit->machine, address, size);
    if (!bytes) object_to(unit, "was given the address 0x%08x, which is not in flash", address);
    if (!bytes || !may_change_flash(unit->machine, address)) return NULL;
    if (unit_get(samd_unit(unit, SAMD_CMCC), CMCC_CTRL)) object_to(unit, "changed flash behind the processor's cache");
    flash->has_stale_cache = true;
    flash->ready = machine_time(unit->machine) + time;
    return bytes;
}

// Each double word has a check code, which a second write would spoil.
static void write_buffer(Flash *flash, uint32_t size) {
    uint8_t *bytes = begin_change(flash, size, WRITE_TIME);
    uint8_t *from = flash->buffer + unit_get(&flash->unit, NVMCTRL_ADDR) % PAGE_BYTES / size * size;
    for (uint32_t at = 0; bytes && at < size; at += SMALLEST_WRITE) {
        if (!is_erased(from + at, SMALLEST_WRITE) && !is_erased(bytes + at, SMALLEST_WRITE))
            object_to(&flash->unit, "wrote twice to one double word");
        for (uint32_t i = at; i < at + SMALLEST_WRITE; i++) bytes[i] &= from[i];
    }
    memset(from, ERASED_FLASH, size);
}

static void erase_block(Flash *flash) {
    uint8_t *bytes = begin_change(flash, SAMD_FLASH_BLOCK, ERASE_TIME);
    if (bytes) memset(bytes, ERASED_FLASH, SAMD_FLASH_BLOCK);
}

// The commands that are left out change the user's page, the locks or the banks.
static void run_command(Flash *flash, uint32_t command) {
    Unit *unit = &flash->unit;
    if ((command & 0xff00) != NVMCTRL_KEY || machine_time(unit->machine) < flash->ready) {
        object_to(unit, "was given a command without its key, or while it is busy");
        return;
    }
    switch (command & 0x7f) {
    case NVMCTRL_PBC: memset(flash->buffer, ERASED_FLASH, PAGE_BYTES); break;
    case NVMCTRL_WQW: write_buffer(flash, QUAD_WORD_BYTES); break;
    case NVMCTRL_WP: write_buffer(flash, PAGE_BYTES); break;
    case NVMCTRL_EB: erase_block(flash); break;
    default:
        stop_machine(unit->machine, "the program would change the chip's fuses or locks, by command 0x%02x",
                     command & 0x7f);
    }
}

static bool store_word(void *context, uint32_t address, uint32_t value) {
    Flash *flash = context;
    memcpy(flash->buffer + address % PAGE_BYTES, &value, sizeof value);
    unit_set(&flash->unit, NVMCTRL_ADDR, address);
    return may_change_flash(flash->unit.machine, address);
}

static void write_flash(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    if (offset == NVMCTRL_CTRLB) run_command((Flash *)unit, unit_get(unit, offset));
    if (offset != SAMD_CTRLA) return;
    if (unit_get(unit, offset) >> NVMCTRL_WMODE_SHIFT & 3)
        stop_machine(unit->machine, "automatic writes to flash are not modelled");
    samd_check_speed(unit);
}

static void show_ready(Unit *unit, uint32_t offset) {
    (void)offset;
    unit_set_bits(unit, NVMCTRL_STATUS, NVMCTRL_READY, machine_time(unit->machine) >= ((Flash *)unit)->ready);
}

// A program that asks while the controller is busy only waits for it.
static void wait_until_ready(Unit *unit, uint32_t offset) {
    Nanoseconds now = machine_time(unit->machine), ready = ((Flash *)unit)->ready;
    if (offset != NVMCTRL_STATUS || now >= ready) return;
    unit->machine->slept += MIN(ready - now, (Nanoseconds)MILLISECOND);
    alert_processor(unit->machine);
}

static void reset_flash(Unit *unit) {
    Flash *flash = (Flash *)unit;
    memset(flash->buffer, ERASED_FLASH, PAGE_BYTES);
    flash->has_stale_cache = false;
    unit_set(unit, NVMCTRL_PARAM, PAGES_OF_512_BYTES | machine_board(unit->machine)->flash_size / PAGE_BYTES);
    unit->machine->write_flash = store_word;
    unit->machine->write_flash_context = flash;
}

static const UnitRegister registers[] = {
    {SAMD_CTRLA, 2, .initial = NVMCTRL_AUTOWS},
    {NVMCTRL_CTRLB, 2, .action = IS_COMMAND},
    {NVMCTRL_PARAM, 4, .action = IS_READ_ONLY},
    {NVMCTRL_INTFLAG, 2, .action = ONE_CLEARS},
    {NVMCTRL_STATUS, 2, IS_READ_ONLY, .initial = BOOT_PROTECTION_16_KB},
    {NVMCTRL_ADDR, .size = 4},
};

const UnitKind samd_flash_kind = {sizeof(Flash),
                                  UNIT_REGISTERS(registers),
                                  .reset = reset_flash,
                                  .before_access = show_ready,
                                  .after_read = wait_until_ready,
                                  .after_write = write_flash};

static void write_cache(Unit *unit, uint32_t offset, uint32_t old) {
    (void)old;
    Flash *flash = (Flash *)samd_unit(unit, SAMD_NVMCTRL);
    bool is_on = unit_get(unit, CMCC_CTRL) & 1;
    unit_set(unit, CMCC_SR, is_on);
    if (offset == CMCC_MAINT0 && !is_on) flash->has_stale_cache = false;
    if (is_on && flash->has_stale_cache) object_to(unit, "was enabled with old contents of flash in it");
}

static const UnitRegister cache_registers[] = {
    {CMCC_CTRL, .size = 4}, {CMCC_SR, 4, .action = IS_READ_ONLY}, {CMCC_MAINT0, 4, .action = IS_COMMAND}};

const UnitKind samd_cache_kind = {UNIT_REGISTERS(cache_registers), .after_write = write_cache};
