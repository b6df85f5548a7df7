# Cross-builds the runtime into build/runtime/BOARD.o: one relocatable object per board, holding the runtime and the
# members of picolibc and libgcc that it refers to. Sections stay apart, so that thumbc can drop the unreached ones.
#
# Every source is built for every board, except in a folder that some board lists: that is for those that list it.

BOARDS := microbit-v1 microbit-v2 mps2-an386 stm32f401 samd51
microbit-v1_FLAGS := -mcpu=cortex-m0 -DBOARD_MICROBIT_V1
microbit-v2_FLAGS := -mcpu=cortex-m4 -DBOARD_MICROBIT_V2
mps2-an386_FLAGS := -mcpu=cortex-m4 -DBOARD_MPS2_AN386
stm32f401_FLAGS := -mcpu=cortex-m4 -DBOARD_STM32F401
samd51_FLAGS := -mcpu=cortex-m4 -DBOARD_SAMD51
microbit-v1_FOLDERS := microbit-v1 microbit nrf5 device
microbit-v2_FOLDERS := microbit-v2 microbit nrf5 device arcade
mps2-an386_FOLDERS := mps2
stm32f401_FOLDERS := stm32f4 handheld device arcade
samd51_FOLDERS := samd51 handheld device arcade

DEVICE_CC ?= $(filter ccache,$(CC)) arm-none-eabi-gcc
PICOLIBC ?= /usr/lib/picolibc/arm-none-eabi
DEVICE_TARGET := -mthumb -mfloat-abi=soft
DEVICE_FLAGS := $(DEVICE_TARGET) -std=gnu11 -Os -Wall -Wextra -Werror -I. -isystem $(PICOLIBC)/include -ffixed-r9 \
    -fno-tree-loop-distribute-patterns -ffunction-sections -fdata-sections -ftls-model=local-exec

# Library routines that compiled code may call although the runtime itself does not.
DEVICE_IMPORTS := __aeabi_idiv __aeabi_idivmod __aeabi_uidiv __aeabi_uidivmod memcpy memmove memset

RUNTIME_SOURCES := $(sort $(shell find runtime -name '*.c' -o -name '*.S'))
RUNTIME_OBJECTS := $(BOARDS:%=build/runtime/%.o)

other_boards_sources = $(foreach other,$(filter-out $($1_FOLDERS),$(foreach board,$(BOARDS),$($(board)_FOLDERS))),\
    $(foreach source,$(RUNTIME_SOURCES),$(if $(findstring /$(other)/,$(source)),$(source))))

define BOARD_RULES
$1_SOURCES := $(filter-out $(call other_boards_sources,$1),$(RUNTIME_SOURCES))
$1_OBJECTS := $$($1_SOURCES:runtime/%=build/runtime/$1/%.o)

build/runtime/$1/%.o: runtime/%
	$$(call STEP,cross) $$(DEVICE_CC) $$(DEVICE_FLAGS) $$($1_FLAGS) -MMD -MP -c $$< -o $$@

build/runtime/$1.o: $$($1_OBJECTS) runtime/runtime.mk build/sources.list
	$$(call STEP,combine) $$(DEVICE_CC) $$(DEVICE_TARGET) $$($1_FLAGS) -nostdlib -r '-Wl,--unique=.text*' \
	    '-Wl,--unique=.rodata*' '-Wl,--unique=.data*' '-Wl,--unique=.bss*' '-Wl,--unique=.noinit*' \
	    -Wl,--strip-debug $$(DEVICE_IMPORTS:%=-u %) $$($1_OBJECTS) \
	    -L$$(PICOLIBC)/lib/$$$$($$(DEVICE_CC) $$(DEVICE_TARGET) $$($1_FLAGS) -print-multi-directory) \
	    -Wl,--start-group -lc -lgcc -Wl,--end-group -o $$@

-include $$($1_OBJECTS:.o=.d)
endef

$(foreach board,$(BOARDS),$(eval $(call BOARD_RULES,$(board))))
