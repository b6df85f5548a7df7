// The registers of the SAMD51, for the drivers and for the emulator's models. Names are those of Microchip's data
// sheet. Registers have 8, 16 or 32 bits, and several may share a word.
#pragma once

#include "runtime/chips/system.h"

enum {
    SAMD_CALIBRATION = 0x00800080,
    SAMD_SERIAL_FIRST = 0x008061fc,  // the serial number's first word, and its other three
    SAMD_SERIAL_REST = 0x00806010,
    SAMD_PM = 0x40000400,
    SAMD_MCLK = 0x40000800,
    SAMD_OSCCTRL = 0x40001000,
    SAMD_GCLK = 0x40001c00,
    SAMD_SERCOM0 = 0x40003000,
    SAMD_SERCOM1 = 0x40003400,
    SAMD_TC0 = 0x40003800,
    SAMD_TC1 = 0x40003c00,
    SAMD_NVMCTRL = 0x41004000,
    SAMD_CMCC = 0x41006000,
    SAMD_PORT = 0x41008000,
    SAMD_DMAC = 0x4100a000,
    SAMD_SERCOM2 = 0x41012000,
    SAMD_SERCOM3 = 0x41014000,
    SAMD_TC2 = 0x4101a000,
    SAMD_TC3 = 0x4101c000,
    SAMD_TRNG = 0x42002800,
    SAMD_SERCOM4 = 0x43000000,
    SAMD_SERCOM5 = 0x43000400,
    SAMD_ADC0 = 0x43001c00,
    SAMD_ADC1 = 0x43002000,
    SAMD_DAC = 0x43002400,
};

enum { SAMD_DMAC_INTERRUPT = 31, SAMD_TC0_INTERRUPT = 107 };

// Most peripherals start with a CTRLA that has these bits, and so has their SYNCBUSY.
enum { SAMD_CTRLA = 0x00, SAMD_SWRST = 1, SAMD_ENABLE = 2 };

enum { PM_SLEEPCFG = 0x01, PM_STANDBY = 4 };

// The masks of buses A to D follow each other.
enum { MCLK_AHBMASK = 0x10, MCLK_APBAMASK = 0x14 };

enum { OSCCTRL_DPLLCTRLA = 0x30, OSCCTRL_DPLLRATIO = 0x34, OSCCTRL_DPLLCTRLB = 0x38 };
enum { OSCCTRL_DPLLSYNCBUSY = 0x3c, OSCCTRL_DPLLSTATUS = 0x40 };
enum {
    OSCCTRL_WUF = 1 << 4,
    OSCCTRL_REFCLK_SHIFT = 5,
    OSCCTRL_LBYPASS = 1 << 11,
    OSCCTRL_LOCK = 1,
    OSCCTRL_CLKRDY = 2
};

enum { GCLK_SYNCBUSY = 0x04, GCLK_GENCTRL = 0x20, GCLK_PCHCTRL = 0x80 };
enum { GCLK_DFLL = 6, GCLK_DPLL0 = 7, GCLK_GENEN = 1 << 8, GCLK_DIV_SHIFT = 16, GCLK_CHEN = 1 << 6 };
enum { GCLK_ID_DPLL0 = 1, GCLK_ID_TC0 = 9, GCLK_ID_TC2 = 26, GCLK_ID_ADC0 = 40, GCLK_ID_DAC = 42 };
enum { SAMD_DFLL_MEGAHERTZ = 48 };

enum { NVMCTRL_CTRLB = 0x04, NVMCTRL_INTFLAG = 0x10, NVMCTRL_STATUS = 0x12, NVMCTRL_ADDR = 0x14 };
enum {
    NVMCTRL_AUTOWS = 4,
    NVMCTRL_WMODE_SHIFT = 4,
    NVMCTRL_RWS_SHIFT = 8,
    NVMCTRL_CACHEDIS = 3 << 14,
    NVMCTRL_READY = 1
};
enum { NVMCTRL_KEY = 0xa500, NVMCTRL_EB = 1, NVMCTRL_WP = 3, NVMCTRL_WQW = 4, NVMCTRL_PBC = 21 };
enum { SAMD_FLASH_BLOCK = 8192 };

enum { CMCC_CTRL = 0x08, CMCC_SR = 0x0c, CMCC_MAINT0 = 0x20 };

enum { PORT_STRIDE = 0x80, PORT_PINS = 32 };
enum {
    PORT_DIR = 0x00,
    PORT_DIRCLR = 0x04,
    PORT_DIRSET = 0x08,
    PORT_OUT = 0x10,
    PORT_OUTCLR = 0x14,
    PORT_OUTSET = 0x18
};
enum { PORT_IN = 0x20, PORT_PMUX = 0x30, PORT_PINCFG = 0x40 };
enum { PORT_PMUXEN = 1, PORT_INEN = 2, PORT_PULLEN = 4, PORT_DRVSTR = 1 << 6 };

// The data sheet's columns B to E.
typedef enum SamdFunction { FUNCTION_ANALOG = 1, FUNCTION_SERCOM, FUNCTION_OTHER_SERCOM, FUNCTION_TC } SamdFunction;

// Pins are numbered from their port's first.
enum { SAMD_PA = 0, SAMD_PB = 32 };

enum { TC_CTRLBSET = 0x05, TC_INTENCLR = 0x08, TC_INTENSET = 0x09, TC_INTFLAG = 0x0a, TC_WAVE = 0x0c };
enum { TC_SYNCBUSY = 0x10, TC_COUNT = 0x14, TC_CC = 0x1c, TC_CCBUF = 0x30 };
enum { TC_MODE_SHIFT = 2, TC_COUNT32 = 2, TC_PRESCALER_SHIFT = 8, TC_DIV16 = 4, TC_CMD_SHIFT = 5, TC_READSYNC = 4 };
enum { TC_OVF = 1, TC_MC0 = 1 << 4, TC_MFRQ = 1, TC_NPWM = 2 };

enum { SERCOM_CTRLB = 0x04, SERCOM_BAUD = 0x0c, SERCOM_INTFLAG = 0x18, SERCOM_SYNCBUSY = 0x1c, SERCOM_DATA = 0x28 };
enum { SERCOM_MODE_SHIFT = 2, SERCOM_SPI_MASTER = 3, SERCOM_DOPO_SHIFT = 16, SERCOM_DIPO_SHIFT = 20 };
enum { SERCOM_DRE = 1, SERCOM_TXC = 2, SERCOM_RXC = 4 };

enum { DMAC_CTRL = 0x00, DMAC_BASEADDR = 0x34, DMAC_WRBADDR = 0x38, DMAC_CHANNEL_STRIDE = 0x10 };
enum { DMAC_CHCTRLA = 0x40, DMAC_CHINTENCLR = 0x4c, DMAC_CHINTENSET = 0x4d, DMAC_CHINTFLAG = 0x4e };
enum { DMAC_DMAENABLE = 2, DMAC_LVLEN0 = 1 << 8, DMAC_TRIGSRC_SHIFT = 8, DMAC_TRIGACT_SHIFT = 20, DMAC_BURST = 2 };
enum { DMAC_TCMPL = 2, DMAC_TRIGGER_SERCOM0_TX = 5, DMAC_TRIGGER_TC3_OVF = 53 };

// One block of a transfer, which the chip wants aligned to its size. An address that advances is that of the block's
// end.
typedef struct DmaDescriptor {
    uint16_t control;
    uint16_t count;
    uint32_t source, destination, next;
} DmaDescriptor;

enum { DESCRIPTOR_VALID = 1, DESCRIPTOR_INTERRUPT = 1 << 3, DESCRIPTOR_SIZE_SHIFT = 8 };
enum { DESCRIPTOR_SRCINC = 1 << 10, DESCRIPTOR_DSTINC = 1 << 11 };

enum { DAC_CTRLB = 0x01, DAC_STATUS = 0x07, DAC_SYNCBUSY = 0x08, DAC_DACCTRL = 0x0c, DAC_DATA = 0x10 };
enum { DAC_REFSEL_SHIFT = 1, DAC_VREFPU = 0, DAC_VDDANA = 1, DAC_CC12M = 2 << 2, DAC_READY0 = 1 };

enum { ADC_INPUTCTRL = 0x04, ADC_CTRLB = 0x06, ADC_REFCTRL = 0x08, ADC_SAMPCTRL = 0x0b, ADC_SWTRIG = 0x14 };
enum { ADC_INTFLAG = 0x2e, ADC_SYNCBUSY = 0x30, ADC_RESULT = 0x40, ADC_CALIB = 0x48 };
enum { ADC_PRESCALER_SHIFT = 8, ADC_MUXNEG_GND = 24 << 8, ADC_RESSEL_SHIFT = 3, ADC_10BIT = 2, ADC_INTVCC1 = 3 };
enum { ADC_START = 2, ADC_RESRDY = 1, ADC_SWTRIG_BUSY = 1 << 11 };

enum { TRNG_INTFLAG = 0x0a, TRNG_DATA = 0x20, TRNG_DATARDY = 1 };
