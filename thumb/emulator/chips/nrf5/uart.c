// The UART. Sending takes no time, so that printing does not disturb what is measured; receiving keeps the baud rate.
#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { BITS_PER_BYTE = 10 };

typedef struct Uart {
    Peripheral peripheral;
    bool is_sending, is_receiving;
    bool holds_byte;                   // the next one waits until the program has read RXD
    uint32_t pointer, room, received;  // of the buffer that DMA is filling
} Uart;

static bool is_enabled(const Peripheral *peripheral) { return WORD(peripheral, NRF_ENABLE) == UART_ENABLED; }

// Only other compilers' images use DMA.
static bool uses_dma(const Peripheral *peripheral) { return WORD(peripheral, NRF_ENABLE) == UARTE_ENABLED; }

static bool can_receive(const Uart *uart) {
    const Chip *chip = uart->peripheral.chip;
    return uart->is_receiving && !uart->holds_byte && chip->serial_taken < chip->serial_input.length;
}

static void await_byte(Uart *uart) {
    if (can_receive(uart)) wait_for(&uart->peripheral, bit_time(WORD(&uart->peripheral, UART_BAUDRATE), BITS_PER_BYTE));
}

static void start_buffer(Uart *uart) {
    Peripheral *peripheral = &uart->peripheral;
    uart->pointer = WORD(peripheral, NRF_RXD_PTR);
    uart->room = buffer_size(peripheral, NRF_RXD_PTR);
    uart->received = 0;
    uart->is_receiving = uart->room;
    raise_event(peripheral, UARTE_RXSTARTED);
    await_byte(uart);
}

static void end_buffer(Uart *uart) {
    uart->is_receiving = false;
    WORD(&uart->peripheral, NRF_RXD_PTR + 8) = uart->received;
    raise_event(&uart->peripheral, UARTE_ENDRX);
}

static void store_byte(Uart *uart, uint8_t byte) {
    Peripheral *peripheral = &uart->peripheral;
    uint8_t *place = dma_bytes(peripheral->machine, peripheral->name, uart->pointer + uart->received++, 1);
    if (place) *place = byte;
    if (uart->received == uart->room) end_buffer(uart);
    if (!uart->is_receiving && has_shortcut(peripheral, UARTE_RESTART_ON_ENDRX)) start_buffer(uart);
    await_byte(uart);
}

static void receive_byte(Peripheral *peripheral) {
    Uart *uart = (Uart *)peripheral;
    Chip *chip = peripheral->chip;
    if (!can_receive(uart) || !WORD(peripheral, NRF_ENABLE)) return;
    uint8_t byte = WORD(peripheral, UART_RXD) = (uint8_t)chip->serial_input.bytes[chip->serial_taken++];
    uart->holds_byte = !uses_dma(peripheral);
    if (uses_dma(peripheral)) store_byte(uart, byte);
    raise_event(peripheral, UART_RXDRDY);
}

void send_to_uart(Chip *chip, const uint8_t *bytes, int size) {
    text_append(&chip->serial_input, bytes, size);
    await_byte((Uart *)chip->uart);
}

static void on_read(Peripheral *peripheral, uint32_t offset) {
    if (offset != UART_RXD) return;
    ((Uart *)peripheral)->holds_byte = false;
    await_byte((Uart *)peripheral);
}

// Only what goes to the USB chip reaches the console.
static void send_byte(Peripheral *peripheral, uint8_t byte) {
    if (selected_pin(peripheral, UART_PSELTXD) == peripheral->chip->wiring->usb_transmit ||
        peripheral->machine->is_panicking)
        send_to_console(peripheral->machine, byte);
    else if (selected_pin(peripheral, UART_PSELTXD) >= 0)
        trace_event(peripheral->machine, "serial %02x", byte);
}

static void finish_sending(void *peripheral) {
    raise_event(peripheral, UART_TXDRDY);
    raise_event(peripheral, UARTE_ENDTX);
}

// This does take time: MakeCode's driver would miss the end of a transfer that took none.
static void send_buffer(Peripheral *peripheral) {
    Chip *chip = peripheral->chip;
    DmaBuffer buffer = take_buffer(peripheral, NRF_TXD_PTR);
    for (uint32_t i = 0; i < buffer.size; i++) send_byte(peripheral, buffer.bytes[i]);
    if (!chip->serial_sent) chip->serial_sent = new_alarm(chip->machine, finish_sending, peripheral);
    set_alarm(chip->serial_sent, machine_time(chip->machine) +
                                     bit_time(WORD(peripheral, UART_BAUDRATE), (uint64_t)BITS_PER_BYTE * buffer.size));
}

static bool run_dma_task(Uart *uart, uint32_t task) {
    Peripheral *peripheral = &uart->peripheral;
    switch (task) {
    case UART_STARTRX: start_buffer(uart); return true;
    case UART_STOPRX:
        if (uart->is_receiving) end_buffer(uart);
        raise_event(peripheral, UARTE_RXTO);
        return true;
    case UART_STARTTX: send_buffer(peripheral); return true;
    case UART_STOPTX: raise_event(peripheral, UARTE_TXSTOPPED); return true;
    default: return false;
    }
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    Uart *uart = (Uart *)peripheral;
    if (uses_dma(peripheral)) return run_dma_task(uart, task);
    if (task == UART_STARTTX || task == UART_STOPTX) uart->is_sending = task == UART_STARTTX;
    if (task == UART_STARTRX || task == UART_STOPRX) uart->is_receiving = task == UART_STARTRX;
    await_byte(uart);
    return task <= UART_STOPTX;
}

static void after_write(Peripheral *peripheral, uint32_t offset) {
    if (offset >= UART_PSELRTS && offset <= UART_PSELRXD && WORD(peripheral, NRF_ENABLE))
        break_rule(peripheral, "was given a pin while it was enabled");
    if (offset != UART_TXD || !((Uart *)peripheral)->is_sending || !is_enabled(peripheral)) return;
    send_byte(peripheral, (uint8_t)WORD(peripheral, UART_TXD));
    raise_event(peripheral, UART_TXDRDY);
}

static const RegisterRun registers[] = {
    {UART_RXDRDY, 1, 0},     {UARTE_ENDRX, 1, 0},           {UART_TXDRDY, 3, 0}, {UARTE_RXTO, 1, 0},
    {UARTE_RXSTARTED, 2, 0}, {UARTE_TXSTOPPED, 1, 0},       {NRF_SHORTS, 1, 0},  {UART_ERRORSRC, 1, 0},
    {NRF_ENABLE, 1, 0},      {UART_PSELRTS, 4, NRF_NO_PIN}, {UART_RXD, 2, 0},    {UART_BAUDRATE, 1, 0},
    {NRF_RXD_PTR, 3, 0},     {NRF_TXD_PTR, 3, 0},           {UART_CONFIG, 1, 0},
};

const PeripheralKind uart_kind = {sizeof(Uart),       REGISTERS(registers),
                                  .task = run_task,   .after_write = after_write,
                                  .on_read = on_read, .on_alarm = receive_byte};
