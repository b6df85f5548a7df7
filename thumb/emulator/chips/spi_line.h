// What an SPI master has yet to shift out. The parts get the bytes only when the last has left, so they see any other
// line that a program changes too early.
#pragma once

#include "thumb/emulator/core/machine.h"

typedef struct SpiLine {
    Text bytes;
    uint64_t byte_picoseconds;
    Nanoseconds end;  // of the last byte
} SpiLine;

static inline Nanoseconds spi_duration(const SpiLine *line, uint32_t count) {
    return count * line->byte_picoseconds / 1000;
}

// DMA is done when it has put its last byte in the buffer, behind the one that is being shifted.
static inline Nanoseconds spi_feeding_time(const SpiLine *line, uint32_t count) {
    return spi_duration(line, MAX(count, 2) - 2);
}

static inline bool spi_has_room(const SpiLine *line, Nanoseconds now) {
    return now + spi_duration(line, 1) >= line->end;
}

// For bytes that began to arrive at `start`. The master's alarm must then ring at `end`, and call deliver_spi().
static inline void queue_spi(SpiLine *line, Nanoseconds start, const uint8_t *bytes, uint32_t count) {
    line->end = MAX(line->end, start) + spi_duration(line, count);
    text_append(&line->bytes, bytes, count);
}

static inline void deliver_spi(Machine *machine, SpiLine *line, int clock_pin, int data_pin) {
    uint32_t count = (uint32_t)line->bytes.length;
    transfer_spi(machine, clock_pin, data_pin, (const uint8_t *)line->bytes.bytes, NULL, count);
    line->bytes.length = 0;
}
