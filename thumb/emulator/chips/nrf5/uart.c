// The UART. Sending takes no time, so that printing does not disturb what is measured; receiving keeps the baud rate.
#include "thumb/emulator/chips/nrf5/peripheral.h"

enum { BITS_PER_BYTE = 10 };

typedef struct Uart {
    Peripheral peripheral;
    bool is_sending, is_receiving;
    bool holds_byte;  // the next one waits until the program has read RXD
} Uart;

static bool is_enabled(const Peripheral *peripheral) { return WORD(peripheral, NRF_ENABLE) == UART_ENABLED; }

static bool can_receive(const Uart *uart) {
    const Chip *chip = uart->peripheral.chip;
    return uart->is_receiving && !uart->holds_byte && chip->serial_taken < chip->serial_input.length;
}

static void await_byte(Uart *uart) {
    if (can_receive(uart)) wait_for(&uart->peripheral, bit_time(WORD(&uart->peripheral, UART_BAUDRATE), BITS_PER_BYTE));
}

static void receive_byte(Peripheral *peripheral) {
    Uart *uart = (Uart *)peripheral;
    Chip *chip = peripheral->chip;
    if (!can_receive(uart) || !is_enabled(peripheral)) return;
    WORD(peripheral, UART_RXD) = (uint8_t)chip->serial_input.bytes[chip->serial_taken++];
    uart->holds_byte = true;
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
    raise_event(peripheral, UART_TXDRDY);
}

// Only other compilers' images use DMA, and they receive nothing.
static bool run_dma_task(Peripheral *peripheral, uint32_t task) {
    static const uint32_t events[] = {UARTE_RXSTARTED, UARTE_RXTO, UARTE_ENDTX, UARTE_TXSTOPPED};
    if (task > UART_STOPTX) return false;
    DmaBuffer buffer = task == UART_STARTTX ? take_buffer(peripheral, NRF_TXD_PTR) : (DmaBuffer){0};
    for (uint32_t i = 0; i < buffer.size; i++) send_byte(peripheral, buffer.bytes[i]);
    raise_event(peripheral, events[task / 4]);
    return true;
}

static bool run_task(Peripheral *peripheral, uint32_t task) {
    Uart *uart = (Uart *)peripheral;
    if (WORD(peripheral, NRF_ENABLE) == UARTE_ENABLED) return run_dma_task(peripheral, task);
    if (task == UART_STARTTX || task == UART_STOPTX) uart->is_sending = task == UART_STARTTX;
    if (task == UART_STARTRX || task == UART_STOPRX) uart->is_receiving = task == UART_STARTRX;
    await_byte(uart);
    return task <= UART_STOPTX;
}

static void after_write(Peripheral *peripheral, uint32_t offset) {
    if (offset == UART_TXD && ((Uart *)peripheral)->is_sending && is_enabled(peripheral))
        send_byte(peripheral, (uint8_t)WORD(peripheral, UART_TXD));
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
