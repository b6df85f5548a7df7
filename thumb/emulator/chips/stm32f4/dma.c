// The STM32's two DMA controllers. A stream moves its items in one go, when the time for them is over: all of them, or
// half if that is to be told.
#include "thumb/emulator/chips/stm32f4/units.h"

enum { STREAM_COUNT = 8, DIRECTION = 3 << 6 };

// Whose requests reach a stream on a channel, from the reference manual's two tables.
typedef struct Route {
    uint8_t controller, stream, channel, request;
    uint32_t unit;
} Route;

enum { SEND = REQUEST_SEND, RECEIVE = REQUEST_RECEIVE, UP = REQUEST_UPDATE, CH = REQUEST_CHANNEL - 1 };

// clang-format off
static const Route routes[] = {
    {1, 0, 0, RECEIVE, STM_SPI3}, {1, 2, 0, RECEIVE, STM_SPI3}, {1, 5, 0, SEND, STM_SPI3}, {1, 7, 0, SEND, STM_SPI3},
    {1, 3, 0, RECEIVE, STM_SPI2}, {1, 4, 0, SEND, STM_SPI2},
    {1, 0, 2, CH + 1, STM_TIM4}, {1, 3, 2, CH + 2, STM_TIM4}, {1, 6, 2, UP, STM_TIM4}, {1, 7, 2, CH + 3, STM_TIM4},
    {1, 1, 3, UP, STM_TIM2}, {1, 1, 3, CH + 3, STM_TIM2}, {1, 5, 3, CH + 1, STM_TIM2}, {1, 6, 3, CH + 2, STM_TIM2},
    {1, 6, 3, CH + 4, STM_TIM2}, {1, 7, 3, UP, STM_TIM2}, {1, 7, 3, CH + 4, STM_TIM2},
    {1, 2, 5, UP, STM_TIM3}, {1, 2, 5, CH + 4, STM_TIM3}, {1, 4, 5, CH + 1, STM_TIM3}, {1, 5, 5, CH + 2, STM_TIM3},
    {1, 7, 5, CH + 3, STM_TIM3},
    {2, 0, 3, RECEIVE, STM_SPI1}, {2, 2, 3, RECEIVE, STM_SPI1}, {2, 3, 3, SEND, STM_SPI1}, {2, 5, 3, SEND, STM_SPI1},
    {2, 1, 6, CH + 1, STM_TIM1}, {2, 2, 6, CH + 2, STM_TIM1}, {2, 3, 6, CH + 1, STM_TIM1}, {2, 4, 6, CH + 4, STM_TIM1},
    {2, 5, 6, UP, STM_TIM1}, {2, 6, 6, CH + 3, STM_TIM1},
};
// clang-format on

static const uint8_t interrupts[2][STREAM_COUNT] = {{11, 12, 13, 14, 15, 16, 17, 47}, {56, 57, 58, 59, 60, 68, 69, 70}};

typedef struct Stream {
    Unit *controller;
    int number;
    uint32_t total, done, step;  // in items; `step` are under way
    Nanoseconds start, end;      // of that step; NEVER if there is none
} Stream;

typedef struct Dma {
    Unit unit;
    Stream streams[STREAM_COUNT];
} Dma;

static uint32_t offset_of(const Stream *stream, uint32_t first) { return first + stream->number * DMA_STREAM_STRIDE; }
static uint32_t get(const Stream *stream, uint32_t first) {
    return unit_get(stream->controller, offset_of(stream, first));
}
static uint32_t flag_word(const Stream *stream) { return DMA_LISR + stream->number / 4 * 4; }
static bool copies_memory(const Stream *stream) { return (get(stream, DMA_S0CR) & DIRECTION) == DMA_WITHIN_MEMORY; }

// Each enable lies one bit below its flag.
static void show_interrupt(const Stream *stream) {
    const Unit *unit = stream->controller;
    uint32_t flags = unit_get(unit, flag_word(stream)) >> dma_flag_shift(stream->number);
    set_interrupt_line(unit->machine, interrupts[unit->place->number - 1][stream->number],
                       flags >> 1 & get(stream, DMA_S0CR) & (DMA_HTIE | DMA_TCIE));
}

static void raise_flag(const Stream *stream, uint32_t flag) {
    unit_set_bits(stream->controller, flag_word(stream), flag << dma_flag_shift(stream->number), true);
}

static bool takes(const Stream *stream, const Route *route) {
    return route->controller == stream->controller->place->number && route->stream == stream->number &&
           route->channel == (get(stream, DMA_S0CR) >> DMA_CHSEL_SHIFT & 7) &&
           route->unit == get(stream, DMA_S0PAR) / UNIT_BYTES * UNIT_BYTES;
}

static Nanoseconds demand(const Stream *stream, uint32_t count) {
    if (copies_memory(stream)) return stm_parallel_demand(stm_unit(stream->controller, STM_FSMC), count);
    Nanoseconds time = NEVER;
    for (const Route *route = routes; route < routes + COUNT(routes) && time == NEVER; route++) {
        if (!takes(stream, route)) continue;
        const Unit *unit = stm_unit(stream->controller, route->unit);
        time = (unit->place->kind == &stm_spi_kind ? stm_spi_demand : stm_timer_demand)(unit, route->request, count);
    }
    return time;
}

static void plan_alarm(Unit *unit) {
    Nanoseconds next = NEVER;
    for (int i = 0; i < STREAM_COUNT; i++) next = MIN(next, ((Dma *)unit)->streams[i].end);
    set_alarm(unit->alarm, next);
}

static void plan_step(Stream *stream, Nanoseconds start) {
    uint32_t control = get(stream, DMA_S0CR), half = stream->total / 2;
    stream->step = (control & DMA_HTIE && stream->done < half ? half : stream->total) - stream->done;
    Nanoseconds time = control & DMA_EN ? demand(stream, stream->step) : NEVER;
    if (time == NEVER || stream->end == NEVER) {
        stream->start = start;
        stream->end = time == NEVER ? NEVER : start + time;
    }
}

void stm_serve_requests(Unit *any) {
    for (uint32_t base = STM_DMA1; base <= STM_DMA2; base += STM_DMA2 - STM_DMA1) {
        Dma *dma = (Dma *)stm_unit(any, base);
        for (Stream *stream = dma->streams; stream < dma->streams + STREAM_COUNT; stream++)
            if (get(stream, DMA_S0CR) & DMA_EN) plan_step(stream, machine_time(any->machine));
        plan_alarm(&dma->unit);
    }
}

bool stm_is_fed(const Unit *unit, uint32_t offset) {
    for (uint32_t base = STM_DMA1; base <= STM_DMA2; base += STM_DMA2 - STM_DMA1) {
        const Dma *dma = (const Dma *)stm_unit(unit, base);
        for (const Stream *stream = dma->streams; stream < dma->streams + STREAM_COUNT; stream++)
            if (stream->end != NEVER && get(stream, DMA_S0PAR) == unit->place->base + offset) return true;
    }
    return false;
}

static uint32_t item_size(const Stream *stream) { return 1U << (get(stream, DMA_S0CR) >> DMA_PSIZE_SHIFT & 3); }

// Nothing answers on SPI, so a stream that receives leaves memory as it is.
static void move_items(const Stream *stream) {
    Unit *controller = stream->controller;
    uint32_t size = item_size(stream), source = get(stream, copies_memory(stream) ? DMA_S0PAR : DMA_S0M0AR);
    if (!(get(stream, DMA_S0CR) & DIRECTION)) return;
    const uint8_t *items = memory_bytes(controller->machine, source + stream->done * size, stream->step * size);
    Unit *target = stm_unit(controller, copies_memory(stream) ? STM_FSMC : get(stream, DMA_S0PAR));
    if (!items)
        stop_machine(controller->machine, "%s was given 0x%08x, where there is no memory", controller->place->name,
                     source);
    else if (copies_memory(stream))
        stm_feed_parallel(target, items, stream->step);
    else if (target->place->kind == &stm_spi_kind)
        stm_feed_spi(target, stream->start, items, stream->step);
    else
        stm_feed_timer(target, get(stream, DMA_S0PAR) % UNIT_BYTES, items, size, stream->step);
}

static void finish_step(Stream *stream) {
    Nanoseconds end = stream->end;
    move_items(stream);
    if (stream->done < stream->total / 2) raise_flag(stream, DMA_HTIF0);
    stream->done += stream->step;
    stream->end = NEVER;
    if (stream->done == stream->total) {
        bool is_circular = get(stream, DMA_S0CR) & DMA_CIRC;
        raise_flag(stream, DMA_TCIF0);
        unit_set_bits(stream->controller, offset_of(stream, DMA_S0CR), DMA_EN, is_circular);
        if (is_circular) stream->done = 0;
    }
    unit_set(stream->controller, offset_of(stream, DMA_S0NDTR), stream->total - stream->done);
    plan_step(stream, end);
    show_interrupt(stream);
}

static void ring(Unit *unit) {
    Dma *dma = (Dma *)unit;
    for (Stream *stream = dma->streams; stream < dma->streams + STREAM_COUNT; stream++)
        if (stream->end <= machine_time(unit->machine)) finish_step(stream);
    plan_alarm(unit);
}

// What is wrong with a stream that has just been enabled, or NULL.
static const char *find_fault(const Stream *stream) {
    uint32_t control = get(stream, DMA_S0CR);
    if (!stream->total) return "with no items";
    if (unit_get(stream->controller, flag_word(stream)) >> dma_flag_shift(stream->number) & DMA_FLAGS)
        return "before its flags were cleared";
    if ((control >> DMA_MSIZE_SHIFT & 3) != (control >> DMA_PSIZE_SHIFT & 3)) return "with two sizes of item";
    if (!(control & (copies_memory(stream) ? DMA_PINC : DMA_MINC)) && stream->total > 1) return "to repeat one item";
    if (copies_memory(stream) && stream->controller->place->number == 1) return "within memory, which only DMA2 can do";
    if (copies_memory(stream))
        return get(stream, DMA_S0M0AR) == STM_PARALLEL_BUS ? NULL : "for a copy, which is not modelled";
    for (const Route *route = routes; route < routes + COUNT(routes); route++)
        if (takes(stream, route)) return NULL;
    return "on a channel that its peripheral's requests do not reach";
}

static void write_control(Stream *stream, uint32_t old) {
    enum { ALWAYS_WRITABLE = 0x1f };
    Unit *unit = stream->controller;
    uint32_t control = get(stream, DMA_S0CR);
    if (old & control & DMA_EN && (old ^ control) & ~ALWAYS_WRITABLE)
        object_to(unit, "had stream %d changed while it runs", stream->number);
    if (control & ~old & DMA_EN) {
        stream->total = get(stream, DMA_S0NDTR) & UINT16_MAX;
        stream->done = 0;
        const char *fault = find_fault(stream);
        if (fault) object_to(unit, "had stream %d started %s", stream->number, fault);
        if (!stream->total) unit_set_bits(unit, offset_of(stream, DMA_S0CR), DMA_EN, false);
    }
    if (old & ~control & DMA_EN) raise_flag(stream, DMA_TCIF0);
    plan_step(stream, machine_time(unit->machine));
    plan_alarm(unit);
    show_interrupt(stream);
    const Unit *target = stm_unit(unit, get(stream, DMA_S0PAR));
    if (target && target->place->kind == &stm_timer_kind) stm_refresh_pins(unit);
}

static void write_dma(Unit *unit, uint32_t offset, uint32_t old) {
    Dma *dma = (Dma *)unit;
    if (offset < DMA_S0CR) {
        unit_set_bits(unit, offset - DMA_LIFCR, unit_get(unit, offset), false);
        for (uint32_t i = 0; i < 4; i++) show_interrupt(&dma->streams[offset - DMA_LIFCR + i]);
        return;
    }
    Stream *stream = &dma->streams[(offset - DMA_S0CR) / DMA_STREAM_STRIDE];
    if (offset == offset_of(stream, DMA_S0CR)) {
        write_control(stream, old);
    } else if (get(stream, DMA_S0CR) & DMA_EN && unit_get(unit, offset) != old &&
               offset != offset_of(stream, DMA_S0FCR)) {
        object_to(unit, "had stream %d changed while it runs", stream->number);
        unit_set(unit, offset, old);
    }
}

static void reset_dma(Unit *unit) {
    for (int i = 0; i < STREAM_COUNT; i++) ((Dma *)unit)->streams[i] = (Stream){unit, i, .end = NEVER};
}

static const UnitRegister registers[] = {
    {DMA_LISR, 4, IS_READ_ONLY, .count = 2},
    {DMA_LIFCR, 4, IS_COMMAND, .count = 2},
    {DMA_S0CR, 4, .count = STREAM_COUNT * DMA_STREAM_STRIDE / 4},
};

const UnitKind stm_dma_kind = {sizeof(Dma), UNIT_REGISTERS(registers), .reset = reset_dma, .after_write = write_dma,
                               .on_alarm = ring};
