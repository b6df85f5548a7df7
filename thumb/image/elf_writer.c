// Writes an image as an ELF executable, with libelf.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for memfd_create, as libelf writes only to a descriptor

#include <errno.h>
#include <libelf.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "thumb/asm/bytes.h"
#include "thumb/image/formats.h"

typedef struct ElfWriter {
    Arena *arena;
    const Image *image;
    ExtraSections extras;
    Elf *elf;
    Text section_names, symbol_names;
    LIST(Elf32_Sym) symbols;
    size_t flash_section, ram_section;
} ElfWriter;

static uint32_t add_name(Text *names, const char *name) {
    if (!names->length) text_append(names, "", 1);
    size_t offset = names->length;
    text_append(names, name, strlen(name) + 1);
    return (uint32_t)offset;
}

static Elf_Scn *add_section(ElfWriter *writer, const char *name, Elf32_Shdr header, const void *bytes, size_t size) {
    Elf_Scn *section = elf_newscn(writer->elf);
    header.sh_name = add_name(&writer->section_names, name);
    *elf32_getshdr(section) = header;
    *elf_newdata(section) = (Elf_Data){(void *)bytes, header.sh_type == SHT_SYMTAB ? ELF_T_SYM : ELF_T_BYTE, EV_CURRENT,
                                       size, .d_align = MAX(header.sh_addralign, 1)};
    return section;
}

static void add_symbol(ElfWriter *writer, const char *name, uint32_t value, uint32_t size, int information) {
    const Image *image = writer->image;
    size_t section = value - FLASH_START < image->sizes.image_bytes ? writer->flash_section
                     : value - RAM_START < image->board->ram_size   ? writer->ram_section
                                                                    : SHN_ABS;
    PUSH(writer->arena, writer->symbols,
         (Elf32_Sym){add_name(&writer->symbol_names, name), value, size, (uint8_t)information,
                     .st_shndx = (Elf32_Section)section});
}

static void add_image_symbols(ElfWriter *writer, int binding) {
    FOR_EACH (ImageSymbol, symbol, writer->image->symbols) {
        int type = symbol.is_code ? STT_FUNC : symbol.size ? STT_OBJECT : STT_NOTYPE;
        if (symbol.is_shared == (binding == STB_GLOBAL))
            add_symbol(writer, symbol.name, symbol.address + symbol.is_code, symbol.size, ELF32_ST_INFO(binding, type));
    }
}

static void add_symbol_table(ElfWriter *writer) {
    PUSH(writer->arena, writer->symbols, (Elf32_Sym){0});
    FOR_EACH (ImageMapping, mapping, writer->image->mappings)
        add_symbol(writer, mapping.is_code ? "$t" : "$d", mapping.address, 0, ELF32_ST_INFO(STB_LOCAL, STT_NOTYPE));
    add_image_symbols(writer, STB_LOCAL);
    Elf32_Shdr header = {.sh_type = SHT_SYMTAB, .sh_info = (uint32_t)writer->symbols.count, .sh_addralign = 4};
    add_image_symbols(writer, STB_GLOBAL);
    header.sh_link = (uint32_t)elf_ndxscn(add_section(writer, ".strtab", (Elf32_Shdr){.sh_type = SHT_STRTAB},
                                                      writer->symbol_names.bytes, writer->symbol_names.length));
    add_section(writer, ".symtab", header, writer->symbols.items, sizeof(Elf32_Sym) * (size_t)writer->symbols.count);
}

// Tells debuggers and disassemblers which processor this is.
static void add_attributes(ElfWriter *writer) {
    enum { TAG_FILE = 1, TAG_ARCHITECTURE = 6, TAG_PROFILE = 7, V6S_M = 12, V7E_M = 13 };
    static const char vendor[] = "aeabi";
    uint8_t tags[] = {TAG_ARCHITECTURE, writer->image->board->cpu == CPU_CORTEX_M0 ? V6S_M : V7E_M, TAG_PROFILE, 'M'};
    Text bytes = {.arena = writer->arena};
    text_append(&bytes, "A", 1);
    append_little_endian(&bytes, 4 + sizeof vendor + 5 + sizeof tags, 4);
    text_append(&bytes, vendor, sizeof vendor);
    append_little_endian(&bytes, TAG_FILE, 1);
    append_little_endian(&bytes, 5 + sizeof tags, 4);
    text_append(&bytes, tags, sizeof tags);
    add_section(writer, ".ARM.attributes", (Elf32_Shdr){.sh_type = SHT_ARM_ATTRIBUTES}, bytes.bytes, bytes.length);
}

static void add_extra_sections(ElfWriter *writer) {
    FOR_EACH (ExtraSection, section, writer->extras)
        add_section(writer, section.name, (Elf32_Shdr){.sh_type = SHT_PROGBITS}, section.contents.bytes,
                    section.contents.length);
}

static void add_sections(ElfWriter *writer) {
    const Image *image = writer->image;
    Elf32_Shdr flash = {
        .sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_EXECINSTR, .sh_addr = FLASH_START, .sh_addralign = 4};
    Elf32_Shdr ram = {.sh_type = SHT_NOBITS,
                      .sh_flags = SHF_ALLOC | SHF_WRITE,
                      .sh_addr = RAM_START + image->board->stack_size,
                      .sh_addralign = 4};
    writer->flash_section =
        elf_ndxscn(add_section(writer, ".text", flash, image->segments.items[0].bytes, image->segments.items[0].size));
    writer->ram_section = elf_ndxscn(add_section(writer, ".bss", ram, NULL, image->sizes.variable_bytes));
    add_attributes(writer);
    add_extra_sections(writer);
    add_symbol_table(writer);
    Elf_Scn *names = add_section(writer, ".shstrtab", (Elf32_Shdr){.sh_type = SHT_STRTAB}, NULL, 0);
    elf_getdata(names, NULL)->d_buf = writer->section_names.bytes;
    elf_getdata(names, NULL)->d_size = writer->section_names.length;
    elf32_getehdr(writer->elf)->e_shstrndx = (Elf32_Half)elf_ndxscn(names);
}

// Returns the size of the file.
static size_t write_file(ElfWriter *writer) {
    Elf32_Ehdr *header = elf32_newehdr(writer->elf);
    header->e_ident[EI_DATA] = ELFDATA2LSB;
    header->e_type = ET_EXEC;
    header->e_machine = EM_ARM;
    header->e_version = EV_CURRENT;
    header->e_flags = EF_ARM_EABI_VER5 | EF_ARM_ABI_FLOAT_SOFT;
    header->e_entry = load_little_endian(image_bytes_at(writer->image, FLASH_START + 4, 4), 4);
    Elf32_Phdr *segment = elf32_newphdr(writer->elf, 1);
    add_sections(writer);
    elf_update(writer->elf, ELF_C_NULL);
    const Elf32_Shdr *flash = elf32_getshdr(elf_getscn(writer->elf, writer->flash_section));
    *segment = (Elf32_Phdr){PT_LOAD,        flash->sh_offset, FLASH_START, FLASH_START,
                            flash->sh_size, flash->sh_size,   PF_R | PF_X, 4};
    int64_t size = elf_update(writer->elf, ELF_C_WRITE);
    if (size < 0) BUG("libelf cannot write the image: %s", elf_errmsg(-1));
    return (size_t)size;
}

void write_elf(Text *out, const Image *image, ExtraSections extras) {
    Arena *arena = out->arena;
    int descriptor = memfd_create("image", 0);
    if (descriptor < 0) BUG("memfd_create: %s", strerror(errno));
    elf_version(EV_CURRENT);
    ElfWriter writer = {arena,
                        image,
                        extras,
                        elf_begin(descriptor, ELF_C_WRITE, NULL),
                        .section_names = {.arena = arena},
                        .symbol_names = {.arena = arena}};
    size_t size = write_file(&writer);
    elf_end(writer.elf);
    void *bytes = arena_allocate(arena, size);
    ssize_t length = pread(descriptor, bytes, size, 0);
    REQUIRE(length == (ssize_t)size);
    close(descriptor);
    text_append(out, bytes, size);
}
