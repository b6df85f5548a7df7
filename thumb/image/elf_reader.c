// Reads an executable ELF file's segments and symbols with libelf. Its gelf calls copy, since a file may misalign any
// part.
#include <gelf.h>

#include "thumb/image/loader.h"

static bool read_segments(ImageLoader *loader, Elf *elf) {
    const ImageFile *file = loader->file;
    GElf_Ehdr header;
    if (gelf_getclass(elf) != ELFCLASS32 || !gelf_getehdr(elf, &header) || header.e_machine != EM_ARM ||
        header.e_ident[EI_DATA] != ELFDATA2LSB || header.e_type != ET_EXEC)
        return refuse_image(loader, "it is not an ELF executable for a 32-bit, little-endian Arm processor");
    size_t count;
    if (elf_getphdrnum(elf, &count) || !elf32_getphdr(elf))
        return refuse_image(loader, "its program headers cannot be read: %s", elf_errmsg(-1));
    GElf_Phdr segment;
    for (int i = 0; i < (int)count && gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD) continue;
        if (segment.p_offset > file->size || segment.p_filesz > file->size - segment.p_offset)
            return refuse_image(loader, "the file is cut short");
        if (!load_chunk(loader, segment.p_paddr, file->bytes + segment.p_offset, segment.p_filesz)) return false;
    }
    return true;
}

static void read_symbols(Arena *arena, Image *image, Elf *elf, Elf_Scn *section, size_t names) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);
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
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(arena_copy(log->arena, file->bytes, file->size), file->size);
    Image *image = read_segments(&loader, elf) ? finish_image(&loader) : NULL;
    for (Elf_Scn *section = NULL; image && (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB)
            read_symbols(log->arena, image, elf, section, header.sh_link);
    }
    elf_end(elf);
    if (image) sort_image_symbols(image);
    return image;
}
