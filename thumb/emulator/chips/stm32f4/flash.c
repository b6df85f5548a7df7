// The STM32's flash controller. The processor stalls while it works, so it is never seen to be busy.
#include <string.h>

#include "thumb/emulator/chips/stm32f4/units.h"

enum { FLASH_OPTKEYR = 0x08, FLASH_OPTCR = 0x14, FLASH_MER = 4, FLASH_PSIZE = 3 << 8, SECTOR_COUNT = 8 };

// The boot loader's two sectors are protected, as it asks of its user.
enum { OPTIONS = 0x0ffcaaed };

// Typical, by the data sheet. A large sector takes about four times as long.
enum { WRITE_TIME = 16 * MICROSECOND, ERASE_TIME = 250 * MILLISECOND };

typedef struct Flash {
    Unit unit;
    bool has_first_key;
    bool has_stale_cache;  // it may hold what a sector had before its erasure
} Flash;

static void stall(Machine *machine, Nanoseconds time) {
    machine->slept += time;
    alert_processor(machine);
}

static bool write_word(void *context, uint32_t address, uint32_t value) {
    Flash *flash = context;
    Unit *unit = &flash->unit;
    uint32_t control = unit_get(unit, FLASH_CR);
    if (!(control & FLASH_PG) || !may_change_flash(unit->machine, address)) return false;
    if ((control & FLASH_PSIZE) != FLASH_PSIZE_32) object_to(unit, "was given a word, but is set for another size");
    if (flash->has_stale_cache) object_to(unit, "still has an erased sector in its data cache");
    flash->has_stale_cache = false;
    uint8_t *bytes = flash_bytes(unit->machine, address, 4);
    for (int i = 0; i < 4; i++) bytes[i] &= (uint8_t)(value >> 8 * i);
    stall(unit->machine, WRITE_TIME);
    return true;
}

// Four small sectors, one as large as those together, and three of twice that.
static uint32_t sector_start(uint32_t sector) {
    return STM_FLASH_START + STM_SMALL_SECTOR * (sector <= 4 ? sector : 8 * (sector - 4));
}

static void erase(Flash *flash, uint32_t control) {
    Unit *unit = &flash->unit;
    uint32_t sector = control & FLASH_MER ? 0 : control >> FLASH_SNB_SHIFT & 15;
    if (!(control & (FLASH_SER | FLASH_MER)) || sector >= SECTOR_COUNT) {
        object_to(unit, "was started with no sector to erase");
        return;
    }
    uint32_t start = sector_start(sector), size = sector_start(sector + 1) - start;
    if (!may_change_flash(unit->machine, start)) return;
    memset(flash_bytes(unit->machine, start, size), ERASED_FLASH, size);
    flash->has_stale_cache = unit_get(unit, FLASH_ACR) & FLASH_DCEN;
    stall(unit->machine, (Nanoseconds)ERASE_TIME * (size > STM_SMALL_SECTOR ? 4 : 1));
}

static void write_control(Flash *flash, uint32_t old) {
    Unit *unit = &flash->unit;
    uint32_t control = unit_get(unit, FLASH_CR);
    unit_set(unit, FLASH_CR, old & FLASH_LOCK ? old : control & ~FLASH_STRT);
    if (old & FLASH_LOCK && control != old) object_to(unit, "was changed while it is locked");
    if (!(old & FLASH_LOCK) && control & FLASH_STRT) erase(flash, control);
}

// A wrong key, or any while it is unlocked, is a bus error on the chip.
static void take_key(Flash *flash, uint32_t key) {
    Unit *unit = &flash->unit;
    if (key != (flash->has_first_key ? FLASH_KEY_2 : FLASH_KEY_1) || !(unit_get(unit, FLASH_CR) & FLASH_LOCK))
        object_to(unit, "was given a key out of turn");
    else if (flash->has_first_key)
        unit_set_bits(unit, FLASH_CR, FLASH_LOCK, false);
    flash->has_first_key = key == FLASH_KEY_1;
}

static void write_flash(Unit *unit, uint32_t offset, uint32_t old) {
    Flash *flash = (Flash *)unit;
    uint32_t value = unit_get(unit, offset);
    switch (offset) {
    case FLASH_ACR:
        if (value & FLASH_DCRST && !(old & FLASH_DCEN)) flash->has_stale_cache = false;
        stm_check_clocks(unit);
        break;
    case FLASH_KEYR: take_key(flash, value); break;
    case FLASH_CR: write_control(flash, old); break;
    case FLASH_OPTKEYR:
    case FLASH_OPTCR: stop_machine(unit->machine, "the program would change the option bytes"); break;
    default: break;
    }
}

static void reset_flash(Unit *unit) {
    Flash *flash = (Flash *)unit;
    flash->has_first_key = flash->has_stale_cache = false;
    unit->machine->write_flash = write_word;
    unit->machine->write_flash_context = flash;
}

static const UnitRegister registers[] = {
    {FLASH_ACR, .size = 4},
    {FLASH_KEYR, 4, IS_COMMAND, .count = 2},
    {FLASH_SR, 4, .action = ONE_CLEARS},
    {FLASH_CR, 4, .initial = FLASH_LOCK},
    {FLASH_OPTCR, 4, .initial = OPTIONS},
};

const UnitKind stm_flash_kind = {sizeof(Flash), UNIT_REGISTERS(registers), .reset = reset_flash,
                                 .after_write = write_flash};
