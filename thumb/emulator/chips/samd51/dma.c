// The SAMD's DMA controller, as far as the four channels that have an interrupt each. A channel moves a block in one
// go, when the time for its items is over.
#include <string.h>

#include "thumb/emulator/chips/samd51/units.h"

enum { CHANNEL_COUNT = 4, FIRST_TIMER_TRIGGER = 44, TRIGGERS_PER_TIMER = 3, DMAC_AHB_BIT = 1 << 9 };

typedef struct Channel {
    Unit *controller;
    int number;
    DmaDescriptor block;
    Nanoseconds start, end;  // NEVER while it waits for triggers
    uint32_t interrupts;     // those that are enabled
} Channel;

typedef struct Dma {
    Unit unit;
    Channel channels[CHANNEL_COUNT];
} Dma;

static uint32_t offset_of(const Channel *channel, uint32_t first) {
    return first + channel->number * DMAC_CHANNEL_STRIDE;
}
static uint32_t control_of(const Channel *channel) {
    return unit_get(channel->controller, offset_of(channel, DMAC_CHCTRLA));
}
static void stop_channel(Channel *channel) {
    unit_set_bits(channel->controller, offset_of(channel, DMAC_CHCTRLA), SAMD_ENABLE, false);
}

// The unit whose triggers the channel takes: a SERCOM with room to send, or a timer that overflows. Else NULL.
static const Unit *find_trigger(const Channel *channel) {
    int trigger = (int)(control_of(channel) >> DMAC_TRIGSRC_SHIFT & 127);
    FOR_EACH (const Unit *, unit, channel->controller->bus->units) {
        const UnitPlace *place = unit->place;
        if (place->kind == &samd_sercom_kind && trigger == DMAC_TRIGGER_SERCOM0_TX + 2 * place->number) return unit;
        if (place->kind == &samd_timer_kind && trigger == FIRST_TIMER_TRIGGER + TRIGGERS_PER_TIMER * place->number)
            return unit;
    }
    return NULL;
}

static Nanoseconds demand(const Channel *channel, uint32_t count) {
    const Unit *trigger = control_of(channel) & SAMD_ENABLE ? find_trigger(channel) : NULL;
    if (!trigger) return NEVER;
    return (trigger->place->kind == &samd_sercom_kind ? samd_sercom_demand : samd_timer_demand)(trigger, count);
}

static void plan_block(Channel *channel, Nanoseconds start) {
    Nanoseconds time = demand(channel, channel->block.count), next = NEVER;
    if (time == NEVER || channel->end == NEVER) {
        channel->start = start;
        channel->end = time == NEVER ? NEVER : start + time;
    }
    for (int i = 0; i < CHANNEL_COUNT; i++) next = MIN(next, ((Dma *)channel->controller)->channels[i].end);
    set_alarm(channel->controller->alarm, next);
}

void samd_serve_triggers(Unit *any) {
    Dma *dma = (Dma *)samd_unit(any, SAMD_DMAC);
    for (int i = 0; i < CHANNEL_COUNT; i++) plan_block(&dma->channels[i], machine_time(any->machine));
}

Nanoseconds samd_feeding_period(const Unit *any, uint32_t address) {
    const Dma *dma = (const Dma *)samd_unit(any, SAMD_DMAC);
    for (const Channel *channel = dma->channels; channel < dma->channels + CHANNEL_COUNT; channel++)
        if (channel->end != NEVER && channel->block.destination == address) return demand(channel, 1);
    return 0;
}

static uint32_t item_size(const DmaDescriptor *block) { return 1U << (block->control >> DESCRIPTOR_SIZE_SHIFT & 3); }

// What is wrong with the block that the channel has just fetched, or NULL.
static const char *find_fault(const Channel *channel) {
    const DmaDescriptor *block = &channel->block;
    const Unit *trigger = find_trigger(channel);
    if (!(block->control & DESCRIPTOR_VALID) || !block->count) return "a descriptor that is not valid";
    if ((block->control & (DESCRIPTOR_SRCINC | DESCRIPTOR_DSTINC)) != DESCRIPTOR_SRCINC)
        return "a descriptor that is not modelled";
    if ((control_of(channel) >> DMAC_TRIGACT_SHIFT & 3) != DMAC_BURST) return "a whole block to move at each trigger";
    bool is_sercom = trigger && trigger->place->kind == &samd_sercom_kind;
    uint32_t destination = is_sercom ? trigger->place->base + SERCOM_DATA : SAMD_DAC + DAC_DATA;
    if (!trigger || block->destination != destination) return "a trigger that is not its destination's";
    return item_size(block) == (is_sercom ? 1 : 2) ? NULL : "items of the wrong size";
}

static void fetch_block(Channel *channel, uint32_t address) {
    Unit *unit = channel->controller;
    const uint8_t *bytes =
        address % sizeof channel->block ? NULL : ram_bytes(unit->machine, address, sizeof channel->block);
    if (bytes) memcpy(&channel->block, bytes, sizeof channel->block);
    const char *fault = bytes ? find_fault(channel) : "a descriptor that is not aligned, or not in RAM";
    if (fault) object_to(unit, "has for channel %d %s", channel->number, fault);
    if (fault) stop_channel(channel);
}

static void show_interrupt(const Channel *channel) {
    const Unit *unit = channel->controller;
    set_interrupt_line(unit->machine, unit->place->interrupt + channel->number,
                       channel->interrupts & unit_get(unit, offset_of(channel, DMAC_CHINTFLAG)));
}

static void finish_block(Channel *channel) {
    Unit *unit = channel->controller, *target = samd_unit(unit, channel->block.destination);
    DmaDescriptor block = channel->block;
    uint32_t size = block.count * item_size(&block);
    const uint8_t *items = memory_bytes(unit->machine, block.source - size, size);
    if (!items)
        stop_machine(unit->machine, "DMAC was given 0x%08x, where there is no memory", block.source - size);
    else if (target->place->kind == &samd_sercom_kind)
        samd_feed_sercom(target, channel->start, items, block.count);
    else
        samd_feed_dac(target, items, block.count);
    if (block.control & DESCRIPTOR_INTERRUPT) unit_set_bits(unit, offset_of(channel, DMAC_CHINTFLAG), DMAC_TCMPL, true);
    if (block.next)
        fetch_block(channel, block.next);
    else
        stop_channel(channel);
    Nanoseconds end = channel->end;
    channel->end = NEVER;
    plan_block(channel, end);
    show_interrupt(channel);
}

static void ring(Unit *unit) {
    Dma *dma = (Dma *)unit;
    for (Channel *channel = dma->channels; channel < dma->channels + CHANNEL_COUNT; channel++)
        if (channel->end <= machine_time(unit->machine)) finish_block(channel);
}

static void start_channel(Channel *channel) {
    enum { RUNNING = DMAC_DMAENABLE | DMAC_LVLEN0 };
    Unit *unit = channel->controller;
    uint32_t place = (uint32_t)(channel->number * sizeof channel->block), progress = unit_get(unit, DMAC_WRBADDR);
    if ((unit_get(unit, DMAC_CTRL) & RUNNING) != RUNNING ||
        !(unit_get(samd_unit(unit, SAMD_MCLK), MCLK_AHBMASK) & DMAC_AHB_BIT))
        object_to(unit, "had channel %d started while it is disabled itself", channel->number);
    if (progress % sizeof channel->block || !ram_bytes(unit->machine, progress + place, sizeof channel->block))
        object_to(unit, "has no place in RAM to write its progress");
    for (const Channel *other = channel + 1; other < ((Dma *)unit)->channels + CHANNEL_COUNT; other++)
        if (control_of(other) & SAMD_ENABLE && other->block.next)
            object_to(unit, "had channel %d started below one that follows links, against an erratum", channel->number);
    fetch_block(channel, unit_get(unit, DMAC_BASEADDR) + place);
}

static void write_channel(Channel *channel, uint32_t offset, uint32_t old) {
    Unit *unit = channel->controller;
    uint32_t value = unit_get(unit, offset);
    if (offset == offset_of(channel, DMAC_CHINTENSET)) channel->interrupts |= value;
    if (offset == offset_of(channel, DMAC_CHINTENCLR)) channel->interrupts &= ~value;
    show_interrupt(channel);
    if (offset != offset_of(channel, DMAC_CHCTRLA)) return;
    if (old & SAMD_ENABLE && (old ^ value) & ~SAMD_ENABLE)
        object_to(unit, "had channel %d changed while it runs", channel->number);
    if (value & ~old & SAMD_ENABLE) start_channel(channel);
    plan_block(channel, machine_time(unit->machine));
    if (channel->block.destination == SAMD_DAC + DAC_DATA) samd_refresh_pins(unit);
}

static void write_dma(Unit *unit, uint32_t offset, uint32_t old) {
    if (offset >= DMAC_CHCTRLA)
        write_channel(&((Dma *)unit)->channels[(offset - DMAC_CHCTRLA) / DMAC_CHANNEL_STRIDE], offset, old);
    else if (offset != DMAC_CTRL)
        samd_check_disabled(unit, offset, old);
}

static void reset_dma(Unit *unit) {
    for (int i = 0; i < CHANNEL_COUNT; i++) ((Dma *)unit)->channels[i] = (Channel){unit, i, .end = NEVER};
}

#define FOR_EACH_CHANNEL .count = CHANNEL_COUNT, .stride = DMAC_CHANNEL_STRIDE

static const UnitRegister registers[] = {
    {DMAC_CTRL, .size = 2},
    {DMAC_BASEADDR, 4, .count = 2},
    {DMAC_CHCTRLA, 4, FOR_EACH_CHANNEL},
    {DMAC_CHINTENCLR, 1, IS_COMMAND, FOR_EACH_CHANNEL},
    {DMAC_CHINTENSET, 1, IS_COMMAND, FOR_EACH_CHANNEL},
    {DMAC_CHINTFLAG, 1, ONE_CLEARS, FOR_EACH_CHANNEL},
};

const UnitKind samd_dma_kind = {sizeof(Dma), UNIT_REGISTERS(registers), .reset = reset_dma, .after_write = write_dma,
                                .on_alarm = ring};
