// The registers of the STM32F401, for the drivers and for the emulator's models. Names are those of ST's RM0368.
// The STM32F412 has the same, and a controller for a parallel bus (FSMC) besides.
#pragma once

#include "runtime/chips/system.h"

enum {
    STM_FLASH_START = 0x08000000,
    STM_UNIQUE_ID = 0x1fff7a10,
    STM_TIM2 = 0x40000000,
    STM_TIM3 = 0x40000400,
    STM_TIM4 = 0x40000800,
    STM_TIM5 = 0x40000c00,
    STM_RTC = 0x40002800,
    STM_SPI2 = 0x40003800,
    STM_SPI3 = 0x40003c00,
    STM_PWR = 0x40007000,
    STM_APB2 = 0x40010000,  // the slower bus, APB1, has those above, and this one those up to STM_GPIO
    STM_TIM1 = 0x40010000,
    STM_ADC1 = 0x40012000,
    STM_SPI1 = 0x40013000,
    STM_GPIO = 0x40020000,
    STM_RCC = 0x40023800,
    STM_FLASH = 0x40023c00,
    STM_DMA1 = 0x40026000,
    STM_DMA2 = 0x40026400,
    STM_PARALLEL_BUS = 0x60000000,
};
#define STM_FSMC 0xa0000000U

enum { STM_TIM5_INTERRUPT = 50 };

enum {
    RCC_CR = 0x00,
    RCC_PLLCFGR = 0x04,
    RCC_CFGR = 0x08,
    RCC_AHB1RSTR = 0x10,
    RCC_AHB2RSTR = 0x14,
    RCC_APB1RSTR = 0x20,
    RCC_APB2RSTR = 0x24,
    RCC_AHB1ENR = 0x30,
    RCC_AHB3ENR = 0x38,
    RCC_APB1ENR = 0x40,
    RCC_APB2ENR = 0x44,
    RCC_BDCR = 0x70,
};
enum { RCC_HSION = 1, RCC_HSIRDY = 2, RCC_HSEON = 1 << 16, RCC_HSERDY = 1 << 17 };
enum { RCC_PLLON = 1 << 24, RCC_PLLRDY = 1 << 25 };
enum { RCC_PLLN_SHIFT = 6, RCC_PLLP_SHIFT = 16, RCC_PLLSRC = 1 << 22, RCC_PLLQ_SHIFT = 24 };
enum { RCC_SW_PLL = 2, RCC_SWS_SHIFT = 2, RCC_HPRE_SHIFT = 4, RCC_PPRE1_SHIFT = 10, RCC_PPRE2_SHIFT = 13 };
enum { RCC_DMA1EN = 1 << 21, RCC_DMA2EN = 1 << 22, RCC_OTGFSRST = 1 << 7, RCC_FSMCEN = 1, RCC_RTCEN = 1 << 15 };
enum { STM_INTERNAL_MEGAHERTZ = 16 };

enum { PWR_CR = 0x00, PWR_DBP = 1 << 8 };
enum { RTC_BKP0R = 0x50, RTC_BKP1R = 0x54 };

enum { FLASH_ACR = 0x00, FLASH_KEYR = 0x04, FLASH_SR = 0x0c, FLASH_CR = 0x10 };
enum { FLASH_LATENCY = 15, FLASH_PRFTEN = 1 << 8, FLASH_ICEN = 1 << 9, FLASH_DCEN = 1 << 10, FLASH_DCRST = 1 << 12 };
enum { FLASH_ERRORS = 0xf2, FLASH_BSY = 1 << 16 };
enum { FLASH_PG = 1, FLASH_SER = 2, FLASH_SNB_SHIFT = 3, FLASH_PSIZE_32 = 2 << 8, FLASH_STRT = 1 << 16 };
#define FLASH_LOCK 0x80000000U
#define FLASH_KEY_1 0x45670123U
#define FLASH_KEY_2 0xcdef89abU

// The first four sectors have this size.
enum { STM_SMALL_SECTOR = 16384 };

enum { GPIO_STRIDE = 0x400, GPIO_PINS = 16 };
enum { GPIO_MODER = 0x00, GPIO_OTYPER = 0x04, GPIO_OSPEEDR = 0x08, GPIO_PUPDR = 0x0c };
enum { GPIO_IDR = 0x10, GPIO_ODR = 0x14, GPIO_BSRR = 0x18, GPIO_AFRL = 0x20 };
typedef enum StmPinMode { MODE_INPUT, MODE_OUTPUT, MODE_ALTERNATE, MODE_ANALOG } StmPinMode;
enum { GPIO_PULL_UP = 1, GPIO_PULL_DOWN = 2, GPIO_FAST = 2 };

// Pins are numbered from their port's first.
enum { STM_PA = 0, STM_PB = 16, STM_PC = 32, STM_PD = 48 };

enum { TIM_CR1 = 0x00, TIM_DIER = 0x0c, TIM_SR = 0x10, TIM_EGR = 0x14, TIM_CCMR1 = 0x18, TIM_CCER = 0x20 };
enum { TIM_CNT = 0x24, TIM_PSC = 0x28, TIM_ARR = 0x2c, TIM_CCR1 = 0x34, TIM_BDTR = 0x44 };
enum { TIM_CEN = 1, TIM_UG = 1, TIM_UIF = 1, TIM_CC1IF = 2, TIM_UDE = 1 << 8, TIM_CC1DE = 1 << 9, TIM_MOE = 1 << 15 };

// A channel has a byte of CCMR, and four bits of CCER.
enum { TIM_OC1PE = 8, TIM_OC1M_SHIFT = 4, TIM_PWM_MODE_1 = 6, TIM_CC1E = 1, TIM_CC1P = 2 };

enum { SPI_CR1 = 0x00, SPI_CR2 = 0x04, SPI_SR = 0x08, SPI_DR = 0x0c };
enum { SPI_MSTR = 1 << 2, SPI_BR_SHIFT = 3, SPI_SPE = 1 << 6, SPI_SSI = 1 << 8, SPI_SSM = 1 << 9 };
enum { SPI_RXDMAEN = 1, SPI_TXDMAEN = 2, SPI_RXNE = 1, SPI_TXE = 2, SPI_BSY = 1 << 7 };

// Streams 4 to 7 have their flags in the word after each of the first two.
enum { DMA_LISR = 0x00, DMA_LIFCR = 0x08, DMA_STREAM_STRIDE = 0x18 };
enum { DMA_S0CR = 0x10, DMA_S0NDTR = 0x14, DMA_S0PAR = 0x18, DMA_S0M0AR = 0x1c, DMA_S0FCR = 0x24 };
enum { DMA_EN = 1, DMA_HTIE = 1 << 3, DMA_TCIE = 1 << 4, DMA_FROM_MEMORY = 1 << 6, DMA_WITHIN_MEMORY = 2 << 6 };
enum { DMA_CIRC = 1 << 8, DMA_PINC = 1 << 9, DMA_MINC = 1 << 10, DMA_PSIZE_SHIFT = 11, DMA_MSIZE_SHIFT = 13 };
enum { DMA_PL_SHIFT = 16, DMA_CHSEL_SHIFT = 25, DMA_DMDIS = 1 << 2 };
enum { DMA_HTIF0 = 1 << 4, DMA_TCIF0 = 1 << 5, DMA_FLAGS = 0x3d };

static inline uint32_t dma_flag_shift(uint32_t stream) { return stream % 2 * 6 + stream / 2 % 2 * 16; }

enum { ADC_SR = 0x00, ADC_CR1 = 0x04, ADC_CR2 = 0x08, ADC_SMPR1 = 0x0c, ADC_SMPR2 = 0x10, ADC_SQR3 = 0x34 };
enum { ADC_DR = 0x4c, ADC_CCR = 0x304 };
enum { ADC_EOC = 2, ADC_ADON = 1, ADC_SWSTART = 1 << 30, ADC_ADCPRE_SHIFT = 16, ADC_TSVREFE = 1 << 23 };
enum { ADC_REFERENCE_CHANNEL = 17 };

enum { FSMC_BCR1 = 0x000, FSMC_BWTR1 = 0x104 };
enum { FSMC_MBKEN = 1, FSMC_RESERVED = 1 << 7, FSMC_WREN = 1 << 12, FSMC_EXTMOD = 1 << 14, FSMC_WFDIS = 1 << 21 };
enum { FSMC_ADDHLD_SHIFT = 4, FSMC_DATAST_SHIFT = 8, FSMC_BWTR_RESERVED = 0x0ff00000 };
