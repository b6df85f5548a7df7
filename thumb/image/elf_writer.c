// Writes an image as an ELF executable: the file's header, one program header, each section's bytes, and last the
// sections' headers.
#include <elf.h>
#include <string.h>

#include "thumb/asm/bytes.h"
#include "thumb/image/formats.h"

typedef struct ElfWriter {
    Arena *arena;
    const Image *image;
    ExtraSections extras;
    Text file;
    LIST(Elf32_Shdr) sections;
    Text section_names, symbol_names;
    LIST(Elf32_Sym) symbols;
    uint32_t flash_section, ram_section;
} ElfWriter;

static uint32_t add_name(Text *names, const char *name) {
    if (!names->length) text_append(names, "", 1);
    size_t offset = names->length;
    text_append(names, name, strlen(name) + 1);
    return (uint32_t)offset;
}

static void align_file(ElfWriter *writer, uint32_t alignment) {
    while (writer->file.length % alignment) text_append(&writer->file, "", 1);
}

// Returns the section's index. `bytes` is NULL for a section that has none in the file.
static uint32_t add_section(ElfWriter *writer, const char *name, Elf32_Shdr header, const void *bytes, size_t size) {
    if (name) header.sh_name = add_name(&writer->section_names, name);
    header.sh_addralign = MAX(header.sh_addralign, 1);
    align_file(writer, header.sh_addralign);
    header.sh_offset = (uint32_t)writer->file.length;
    header.sh_size = (uint32_t)size;
    if (bytes) text_append(&writer->file, bytes, size);
    PUSH(writer->arena, writer->sections, header);
    return (uint32_t)writer->sections.count - 1;
}

static void add_symbol(ElfWriter *writer, const char *name, uint32_t value, uint32_t size, int information) {
    const Image *image = writer->image;
    uint32_t section = value - image->board->image_start < image->sizes.image_bytes ? writer->flash_section
                       : value - RAM_START < image->board->ram_size                 ? writer->ram_section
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
    Elf32_Shdr header = {.sh_type = SHT_SYMTAB,
                         .sh_info = (uint32_t)writer->symbols.count,
                         .sh_addralign = 4,
                         .sh_entsize = sizeof(Elf32_Sym)};
    add_image_symbols(writer, STB_GLOBAL);
    header.sh_link = add_section(writer, ".strtab", (Elf32_Shdr){.sh_type = SHT_STRTAB}, writer->symbol_names.bytes,
                                 writer->symbol_names.length);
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
    Elf32_Shdr flash = {.sh_type = SHT_PROGBITS,
                        .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                        .sh_addr = image->board->image_start,
                        .sh_addralign = 4};
    Elf32_Shdr ram = {.sh_type = SHT_NOBITS,
                      .sh_flags = SHF_ALLOC | SHF_WRITE,
                      .sh_addr = RAM_START + image->sizes.thread_stack_bytes,
                      .sh_addralign = 4};
    writer->flash_section =
        add_section(writer, ".text", flash, image->segments.items[0].bytes, image->segments.items[0].size);
    writer->ram_section = add_section(writer, ".bss", ram, NULL, image->sizes.variable_bytes);
    add_attributes(writer);
    add_extra_sections(writer);
    add_symbol_table(writer);
    // This section holds its own name, which must be in it before its bytes are taken.
    Elf32_Shdr names = {.sh_type = SHT_STRTAB, .sh_name = add_name(&writer->section_names, ".shstrtab")};
    add_section(writer, NULL, names, writer->section_names.bytes, writer->section_names.length);
}

typedef struct FileStart {
    Elf32_Ehdr header;
    Elf32_Phdr segment;
} FileStart;

static FileStart file_start(const ElfWriter *writer, uint32_t section_headers) {
    const Elf32_Shdr *flash = &writer->sections.items[writer->flash_section];
    Elf32_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = EM_ARM,
        .e_version = EV_CURRENT,
        .e_entry = load_little_endian(image_bytes_at(writer->image, flash->sh_addr + 4, 4), 4),
        .e_phoff = offsetof(FileStart, segment),
        .e_shoff = section_headers,
        .e_flags = EF_ARM_EABI_VER5 | EF_ARM_ABI_FLOAT_SOFT,
        .e_ehsize = sizeof(Elf32_Ehdr),
        .e_phentsize = sizeof(Elf32_Phdr),
        .e_phnum = 1,
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = (Elf32_Half)writer->sections.count,
        .e_shstrndx = (Elf32_Half)(writer->sections.count - 1),
    };
    return (FileStart){
        header,
        {PT_LOAD, flash->sh_offset, flash->sh_addr, flash->sh_addr, flash->sh_size, flash->sh_size, PF_R | PF_X, 4}};
}

void write_elf(Text *out, const Image *image, ExtraSections extras) {
    Arena *arena = out->arena;
    ElfWriter writer = {arena,
                        image,
                        extras,
                        .file = {.arena = arena},
                        .section_names = {.arena = arena},
                        .symbol_names = {.arena = arena}};
    FileStart start = {0};
    text_append(&writer.file, &start, sizeof start);
    PUSH(arena, writer.sections, (Elf32_Shdr){.sh_type = SHT_NULL});
    add_sections(&writer);
    align_file(&writer, 4);
    start = file_start(&writer, (uint32_t)writer.file.length);
    memcpy(writer.file.bytes, &start, sizeof start);
    text_append(out, writer.file.bytes, writer.file.length);
    text_append(out, writer.sections.items, sizeof(Elf32_Shdr) * (size_t)writer.sections.count);
}
