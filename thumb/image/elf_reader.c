// Reads an executable ELF file's segments and symbols.
#include "thumb/image/elf_file.h"
#include "thumb/image/loader.h"

static bool read_segments(ImageLoader *loader, const ElfFile *elf) {
    int count = elf->header.e_phnum;
    const Elf32_Phdr *segments = copy_elf_part(elf, elf->header.e_phoff, sizeof *segments * (size_t)count);
    if (!segments || !count) return refuse_image(loader, "its program headers cannot be read");
    for (const Elf32_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type != PT_LOAD) continue;
        if (!elf_holds(elf, segment->p_offset, segment->p_filesz)) return refuse_image(loader, "the file is cut short");
        if (!load_chunk(loader, segment->p_paddr, elf->bytes + segment->p_offset, segment->p_filesz)) return false;
    }
    return true;
}

static void read_symbols(Image *image, const ElfFile *elf, const Elf32_Shdr *table) {
    Arena *arena = elf->arena;
    const Elf32_Sym *symbols = copy_elf_part(elf, table->sh_offset, table->sh_size);
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        Elf32_Sym symbol = symbols[i];
        const char *name = elf_string(elf, table->sh_link, symbol.st_name);
        bool is_code = ELF32_ST_TYPE(symbol.st_info) == STT_FUNC;
        if (!name) continue;
        if (is_mapping_symbol(name, &is_code)) {
            PUSH(arena, image->mappings, (ImageMapping){symbol.st_value, is_code});
        } else if (is_code || ELF32_ST_TYPE(symbol.st_info) == STT_OBJECT) {
            PUSH(arena, image->symbols,
                 (ImageSymbol){format_text(arena, "%s", name), symbol.st_value & ~(uint32_t)is_code, symbol.st_size,
                               is_code, ELF32_ST_BIND(symbol.st_info) != STB_LOCAL});
        }
    }
}

Image *read_elf(const ImageFile *file, Log *log) {
    ImageLoader loader = {.file = file, .log = log};
    ElfFile elf;
    if (!open_elf(&elf, log->arena, file->bytes, file->size, ET_EXEC)) {
        refuse_image(&loader, "it is not an ELF executable for a 32-bit, little-endian Arm processor");
        return NULL;
    }
    Image *image = read_segments(&loader, &elf) ? finish_image(&loader) : NULL;
    // An image runs without its symbols, so damaged sections only cost it its names.
    if (!image || !read_elf_sections(&elf)) return image;
    FOR_EACH (ElfSection, section, elf.sections) {
        if (section.header.sh_type != SHT_SYMTAB) continue;
        read_symbols(image, &elf, &section.header);
        break;
    }
    sort_image_symbols(image);
    return image;
}
