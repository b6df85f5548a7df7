// The STM32's peripherals, and the smallest of their models.
#include "thumb/emulator/chips/stm32f4/units.h"

enum { BACKUP_COUNT = 20, PWR_CSR = 0x04, PWR_VOSRDY = 1 << 14, PWR_SCALE_2 = 2 << 14 };

static const UnitRegister power_registers[] = {{PWR_CR, 4, .initial = PWR_SCALE_2},
                                               {PWR_CSR, 4, .initial = PWR_VOSRDY}};
static const UnitKind power_kind = {UNIT_REGISTERS(power_registers)};

static void write_backup(Unit *clock, uint32_t offset, uint32_t old) {
    if (unit_get(stm_unit(clock, STM_PWR), PWR_CR) & PWR_DBP) return;
    object_to(clock, "was written while PWR protects it");
    unit_set(clock, offset, old);
}

static const UnitRegister backup_registers[] = {{RTC_BKP0R, 4, .count = BACKUP_COUNT}};
static const UnitKind backup_kind = {UNIT_REGISTERS(backup_registers), .after_write = write_backup,
                                     .keeps_contents = true};

uint32_t stm_backup(const Stm *chip, int index) {
    return unit_get(find_unit(&chip->bus, STM_RTC), RTC_BKP0R + 4 * index);
}

void stm_set_backup(Stm *chip, int index, uint32_t value) {
    unit_set(find_unit(&chip->bus, STM_RTC), RTC_BKP0R + 4 * index, value);
}

// The chip's identity, and its flash in KB.
enum { IDENTITY = STM_UNIQUE_ID % UNIT_BYTES, FLASH_KILOBYTES = IDENTITY + 0x12 };
static const UnitRegister signature_registers[] = {
    {IDENTITY, 4, IS_READ_ONLY, .initial = 0x00350021},
    {IDENTITY + 4, 4, IS_READ_ONLY, .initial = 0x31345111},
    {IDENTITY + 8, 4, IS_READ_ONLY, .initial = 0x38333632},
    {FLASH_KILOBYTES, 2, IS_READ_ONLY, .initial = 512},
};
static const UnitKind signature_kind = {UNIT_REGISTERS(signature_registers)};

// What only MakeCode's runtime and the boot loader touch. Nothing is plugged in, so these only keep what is written.
static const UnitRegister plain_registers[] = {{0, 4, .count = 255}};
static const UnitKind plain_kind = {UNIT_REGISTERS(plain_registers)};

// The USB core is always idle, and resets itself at once.
enum { STM_USB = 0x50000000, USB_GRSTCTL = 0x10, USB_GINTSTS = 0x14 };
static const UnitRegister usb_registers[] = {{0, 4, .count = 255},
                                             {USB_GRSTCTL, 4, IS_READ_ONLY, .initial = 1U << 31},
                                             {USB_GINTSTS, 4, .action = IS_READ_ONLY}};
static const UnitKind usb_kind = {UNIT_REGISTERS(usb_registers)};

#define AHB1(bit) .clock = STM_CLOCK(RCC_AHB1ENR, bit)
#define APB1(bit) .clock = STM_CLOCK(RCC_APB1ENR, bit)
#define APB2(bit) .clock = STM_CLOCK(RCC_APB2ENR, bit)

// The clocks come first, since the others need them.
static const UnitPlace places[] = {
    {"RCC", STM_RCC, .kind = &stm_clocks_kind},
    {"FLASH", STM_FLASH, .kind = &stm_flash_kind},
    {"PWR", STM_PWR, &power_kind, APB1(28)},
    {"RTC", STM_RTC, .kind = &backup_kind},
    {"the device signature", STM_UNIQUE_ID - IDENTITY, .kind = &signature_kind},
    {"DMA1", STM_DMA1, &stm_dma_kind, 1, AHB1(21)},
    {"DMA2", STM_DMA2, &stm_dma_kind, 2, AHB1(22)},
    {"GPIOA", STM_GPIO, &stm_port_kind, 0, AHB1(0)},
    {"GPIOB", STM_GPIO + GPIO_STRIDE, &stm_port_kind, 1, AHB1(1)},
    {"GPIOC", STM_GPIO + 2 * GPIO_STRIDE, &stm_port_kind, 2, AHB1(2)},
    {"GPIOD", STM_GPIO + 3 * GPIO_STRIDE, &stm_port_kind, 3, AHB1(3)},
    {"TIM1", STM_TIM1, &stm_timer_kind, 1, 27, APB2(0)},
    {"TIM2", STM_TIM2, &stm_timer_kind, 2, 28, APB1(0)},
    {"TIM3", STM_TIM3, &stm_timer_kind, 3, 29, APB1(1)},
    {"TIM4", STM_TIM4, &stm_timer_kind, 4, 30, APB1(2)},
    {"TIM5", STM_TIM5, &stm_timer_kind, 5, 50, APB1(3)},
    {"SPI1", STM_SPI1, &stm_spi_kind, 1, APB2(12)},
    {"SPI2", STM_SPI2, &stm_spi_kind, 2, APB1(14)},
    {"SPI3", STM_SPI3, &stm_spi_kind, 3, APB1(15)},
    {"ADC1", STM_ADC1, &stm_converter_kind, APB2(8)},
    {"FSMC", STM_FSMC, &stm_parallel_kind, .clock = STM_CLOCK(RCC_AHB3ENR, 0)},
    {"the parallel bus", STM_PARALLEL_BUS, &stm_parallel_port_kind, .clock = STM_CLOCK(RCC_AHB3ENR, 0)},
    {"SYSCFG", 0x40013800, .kind = &plain_kind},
    {"EXTI", 0x40013c00, .kind = &plain_kind},
    {"USB", STM_USB, .kind = &usb_kind},
    {"USB's device registers", STM_USB + 2 * UNIT_BYTES, .kind = &plain_kind},
    {"USB's power registers", STM_USB + 3 * UNIT_BYTES, .kind = &plain_kind},
};

// A word of the bit band stands for one bit of a register. ST's library reaches the RCC and PWR that way.
enum { PERIPHERALS = 0x40000000, BIT_BAND = 0x42000000 };

static bool access_bit(void *context, uint32_t address, int size, bool is_write, uint32_t *value) {
    (void)size;
    uint32_t bit = (address - BIT_BAND) / 4, word_address = PERIPHERALS + bit / 32 * 4, word = 0;
    if (!read_register(context, word_address, 4, &word)) return false;
    if (is_write)
        return write_register(context, word_address, 4, (word & ~(1U << bit % 32)) | (*value & 1) << bit % 32);
    *value = word >> bit % 32 & 1;
    return true;
}

static void add_bit_band(Machine *machine, uint32_t base) {
    add_register_page(
        machine, (RegisterPage){"the bit band", BIT_BAND + (base - PERIPHERALS) * 32, machine, .access = access_bit});
}

// Deep sleep is the Stop mode, in which only a pin or the RTC can wake the chip.
static void enter_sleep(void *context, bool is_deep) {
    if (!is_deep) return;
    trace_event(context, "stop mode");
    halt_processor(context);
}

Stm *attach_stm32f4(Machine *machine) {
    Stm *chip = NEW(machine->arena, Stm);
    *chip = (Stm){{machine, .has_clock = stm_has_clock}, .device = machine_board(machine)->handheld};
    add_units(&chip->bus, places, COUNT(places));
    add_bit_band(machine, STM_RCC);
    add_bit_band(machine, STM_PWR);
    machine->clock_interrupt = STM_TIM5_INTERRUPT;
    machine->on_sleep = enter_sleep;
    machine->on_sleep_context = machine;
    return chip;
}
