// codegen/image/program.c: the writers of the image, with its units, files and builtins.
#include "codegen/image/blob.h"
#include "rt/core/library/adaptor.h"

#define C_TEXT(field) POINTER(field, locate_c_text(blob->symbols, field))

WRITER(byte, char) { NUMBER(*self); }

static Address locate_c_text(Symbols *symbols, const char *text) {
    return symbol_shared(symbols, ITEMS_OF(text, text ? strlen(text) + 1 : 0, write_byte, CONSTANT));
}

WRITER(message, UnitMessage) {
    NUMBER(self->level);
    NUMBER(self->is_thrown);
    NUMBER(self->line);
    STRING(self->text, SELDOM);
}

WRITER(unit, Unit) {
    STRING(self->path, WRITTEN);
    CODE(self->top_level);
    CLASS_POINTER(self->only_class);
    NUMBER(self->message_count);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    SHARED(self->messages, self->message_count, write_message, READ);
    SHARED(self->functions, self->function_count, write_code_pointer, READ);
    SHARED(self->classes, self->class_count, write_class_pointer, READ);
    NUMBER(self->halt_offset);
}

WRITER(generated_unit, GeneratedUnit) {
    NUMBER(self->digest.low);
    NUMBER(self->digest.high);
    ITEMS(self->unit, 1, write_unit, WRITTEN);
    NUMBER(self->is_movable);
    NUMBER(self->code_count);
    NUMBER(self->class_count);
    SHARED(self->codes, self->code_count, write_code_pointer, READ);
    SHARED(self->classes, self->class_count, write_class_pointer, READ);
}

WRITER(text_pointer, const char *) { C_TEXT(*self); }
WRITER(constant_pointer, Constant *) {
    POINTER(*self, symbol_of_builtin(blob->symbols, "constant", (*self)->name->bytes));
}

WRITER(name_index, NameIndex) {
    NUMBER(self->mask);
    ITEMS(self->slots, (size_t)self->mask + 1, write_word, CONSTANT);
}

WRITER(extension, Extension) {
    C_TEXT(self->name);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    NUMBER(self->constant_count);
    SHARED(self->functions, self->function_count, write_code_pointer, READ);
    SHARED(self->classes, self->class_count, write_class_pointer, READ);
    SHARED(self->constants, self->constant_count, write_constant_pointer, READ);
    write_name_index(blob, &self->function_index);
    write_name_index(blob, &self->class_index);
    write_name_index(blob, &self->constant_index);
}

static const char *folder_of(const Extension *extension) {
    size_t index = 0;
    while (all_extensions[index] != extension) index++;
    return all_extension_traits[index].folder;
}

WRITER(extension_pointer, const Extension *) {
    if (*self == &symbols_program(blob->symbols)->named_builtins)
        ITEMS(*self, 1, write_extension, READ);
    else
        POINTER(*self, symbol_of_builtin(blob->symbols, "extension", folder_of(*self)));
}

WRITER(shipped_file, ShippedFile) {
    STRING(self->path, READ);
    POINTER(self->bytes, symbol_for_bytes(blob->symbols, self->bytes, self->stored_size));
    NUMBER(self->size);
    NUMBER(self->stored_size);
    NUMBER(self->hash);
    NUMBER(self->modified);
    NUMBER(self->nanoseconds);
    NUMBER(self->mode);
    NUMBER(self->flags);
    NUMBER(self->parent);
    NUMBER(self->end);
    NUMBER(self->pack_size);
    NUMBER(self->pack_offset);
    ITEMS(self->unit, 1, write_unit, WRITTEN);
}

WRITER(shipped_files, ShippedFiles) {
    NUMBER(self->count);
    NUMBER(self->mask);
    ITEMS(self->items, self->count, write_shipped_file, READ);
    ITEMS(self->index, (size_t)self->mask + 1, write_word, CONSTANT);
    NUMBER(self->has_contents);
    NUMBER(self->withholds_sources);
    NUMBER(self->has_links);
    NUMBER(self->has_public_files);
    C_TEXT(self->root);
    C_TEXT(self->project);
    C_TEXT(self->state);
    C_TEXT(self->name);
    NUMBER(self->is_name_unique);
    NUMBER(self->release);
    if (self->decompress) EXTERNAL(self->decompress, "shipped_decompress");
}

SHARED_WRITER(image, Image) {
    const Program *program = symbols_program(blob->symbols);
    NUMBER(self->extension_count);
    NUMBER(self->setting_count);
    ITEMS(self->entry, 1, write_unit, WRITTEN);
    NUMBER(self->entry_is_file);
    NUMBER(self->hides_releases);
    NUMBER(self->hides_variables);
    SHARED(self->extensions, self->extension_count, write_extension_pointer, READ);
    SHARED(self->settings, self->setting_count, write_text_pointer, READ);
    if (program->may_load_code) EXTERNAL(self->evaluator, "evaluator");
    if (program->may_compute_names && !self->php_binary) EXTERNAL(self->php_command, "php_command_run");
    C_TEXT(self->php_binary);
    if (program->knows_php_binary && !self->php_binary && program_serves(program))
        EXTERNAL(self->php_server, "development_server_run");
    if (self->site.root) EXTERNAL(self->site_command, "site_command_run");
    if (program->may_load_code && symbols_options(blob->symbols)->profile_path) EXTERNAL(self->recorder, "recorder");
    NUMBER(self->generated_count);
    ITEMS(self->generated, self->generated_count, write_generated_unit, WRITTEN);
    C_TEXT(self->site.root);
    C_TEXT(self->site.front_controller);
    NUMBER(self->site.has_only_controller);
    write_shipped_files(blob, &self->files);
}
