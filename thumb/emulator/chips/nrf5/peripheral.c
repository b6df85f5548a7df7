// The behaviour that all of Nordic's peripherals have in common, and the PPI, which connects events to tasks.
#include "thumb/emulator/chips/nrf5/peripheral.h"

#include <string.h>

enum { PPI_CHANNELS = 16 };

static void update_interrupt(const Peripheral *peripheral) {
    set_interrupt_line(peripheral->machine, NRF_INTERRUPT(peripheral->base),
                       peripheral->events & WORD(peripheral, NRF_INTEN));
}

void break_rule(Peripheral *peripheral, const char *rule) {
    if (!peripheral->machine->is_foreign) stop_machine(peripheral->machine, "%s %s", peripheral->name, rule);
}

static void trigger_task(Peripheral *source, uint32_t task) {
    bool may_be_lost = !source->chip->is_nrf52 && source->kind == &timer_kind && task - NRF_GPIOTE < NRF_EVENTS &&
                       !WORD(source, TIMER_ANOMALY_73);
    if (may_be_lost) break_rule(source, "drives GPIOTE, which can miss the event during sleep (nRF51 anomaly 73)");
    write_register(source->machine, task, 4, 1);
}

void raise_event(Peripheral *peripheral, uint32_t event) {
    WORD(peripheral, event) = 1;
    peripheral->events |= NRF_EVENT_BIT(event);
    update_interrupt(peripheral);
    const Peripheral *ppi = peripheral->chip->ppi;
    for (uint32_t channels = WORD(ppi, PPI_CHEN) & ((1 << PPI_CHANNELS) - 1); channels; channels &= channels - 1) {
        uint32_t channel = __builtin_ctz(channels) * PPI_STRIDE;
        if (WORD(ppi, PPI_EEP + channel) == peripheral->base + event)
            trigger_task(peripheral, WORD(ppi, PPI_TEP + channel) & ~3U);
    }
}

void wait_for(Peripheral *peripheral, Nanoseconds time) {
    set_alarm(peripheral->alarm, machine_time(peripheral->machine) + time);
}

DmaBuffer take_buffer(Peripheral *peripheral, uint32_t pointer) {
    uint32_t size = WORD(peripheral, pointer + 8) = buffer_size(peripheral, pointer);
    uint8_t *bytes = size ? dma_bytes(peripheral->machine, peripheral->name, WORD(peripheral, pointer), size) : NULL;
    return (DmaBuffer){bytes, bytes ? size : 0};
}

int selected_pin(const Peripheral *peripheral, uint32_t offset) {
    return WORD(peripheral, offset) < PIN_COUNT ? (int)WORD(peripheral, offset) : -1;
}

static bool is_interrupt_mask(uint32_t offset) {
    return offset == NRF_INTEN || offset == NRF_INTENSET || offset == NRF_INTENCLR;
}

static bool read_peripheral(void *context, uint32_t offset, uint32_t *value) {
    Peripheral *peripheral = context;
    *value = WORD(peripheral, is_interrupt_mask(offset) ? NRF_INTEN : offset);
    if (peripheral->kind->on_read) peripheral->kind->on_read(peripheral, offset);
    return peripheral->is_modelled[offset / 4] || is_interrupt_mask(offset) || offset < NRF_EVENTS;
}

static bool write_peripheral(void *context, uint32_t offset, uint32_t value) {
    Peripheral *peripheral = context;
    const PeripheralKind *kind = peripheral->kind;
    if (offset < NRF_EVENTS) return !value || (kind->task && kind->task(peripheral, offset));
    if (kind->before_write) kind->before_write(peripheral);
    uint32_t *mask = &WORD(peripheral, NRF_INTEN);
    if (is_interrupt_mask(offset))
        *mask = offset == NRF_INTEN ? value : offset == NRF_INTENSET ? *mask | value : *mask & ~value;
    else if (peripheral->is_modelled[offset / 4])
        WORD(peripheral, offset) = value;
    else
        return false;
    if (offset < NRF_SHORTS)
        peripheral->events = (peripheral->events & ~NRF_EVENT_BIT(offset)) | (value ? NRF_EVENT_BIT(offset) : 0);
    update_interrupt(peripheral);
    if (kind->after_write) kind->after_write(peripheral, offset);
    return true;
}

static void reset_peripheral(void *context) {
    Peripheral *peripheral = context;
    const PeripheralKind *kind = peripheral->kind;
    memset(peripheral + 1, 0, kind->size - sizeof *peripheral);
    memset(peripheral->words, 0, sizeof peripheral->words);
    peripheral->events = 0;
    for (const RegisterRun *run = kind->registers; run < kind->registers + kind->register_count; run++) {
        for (int word = run->offset / 4; word < run->offset / 4 + MAX(run->count, 1); word++) {
            peripheral->is_modelled[word] = true;
            peripheral->words[word] = run->initial;
        }
    }
    if (peripheral->alarm) cancel_alarm(peripheral->alarm);
    if (kind->after_reset) kind->after_reset(peripheral);
}

static void ring_peripheral(void *context) {
    Peripheral *peripheral = context;
    peripheral->kind->on_alarm(peripheral);
}

Peripheral *add_peripheral(Chip *chip, const PeripheralKind *kind, const char *name, uint32_t base) {
    Machine *machine = chip->machine;
    Peripheral *peripheral = arena_allocate(machine->arena, kind->size);
    *peripheral = (Peripheral){chip, machine, kind, name, .base = base};
    if (kind->on_alarm) peripheral->alarm = new_alarm(machine, ring_peripheral, peripheral);
    add_register_page(
        machine, (RegisterPage){name, base, peripheral, read_peripheral, write_peripheral, .reset = reset_peripheral});
    return peripheral;
}

static void change_channels(Peripheral *ppi, uint32_t offset) {
    if (offset == PPI_CHENSET) WORD(ppi, PPI_CHEN) |= WORD(ppi, offset);
    if (offset == PPI_CHENCLR) WORD(ppi, PPI_CHEN) &= ~WORD(ppi, offset);
    WORD(ppi, PPI_CHENSET) = WORD(ppi, PPI_CHENCLR) = WORD(ppi, PPI_CHEN);
}

static const RegisterRun ppi_registers[] = {{PPI_CHEN, 3, 0}, {PPI_EEP, 2 * PPI_CHANNELS, 0}};

const PeripheralKind ppi_kind = {sizeof(Peripheral), REGISTERS(ppi_registers), .after_write = change_channels};
