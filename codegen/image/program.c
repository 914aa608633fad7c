// codegen/image/program.c: the writers of the image, with its units, files and builtins.
#include "base/memory.h"
#include "codegen/image/blob.h"
#include "rt/core/library/adaptor.h"

WRITER(c_text, char) {
    blob_put_bytes(blob, self, strlen(self));
    blob_skip_to(blob, self + strlen(self) + 1);
}

#define C_TEXT(field) ITEMS(field, 1, write_c_text)

WRITER(message, UnitMessage) {
    NUMBER(self->level);
    NUMBER(self->is_thrown);
    NUMBER(self->line);
    STRING(self->text);
}

WRITER(unit, Unit) {
    STRING(self->path);
    CODE(self->top_level);
    NUMBER(self->message_count);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    ITEMS(self->messages, self->message_count, write_message);
    ITEMS(self->functions, self->function_count, write_code_pointer);
    ITEMS(self->classes, self->class_count, write_class_pointer);
    NUMBER(self->halt_offset);
}

WRITER(generated_unit, GeneratedUnit) {
    NUMBER(self->digest.low);
    NUMBER(self->digest.high);
    ITEMS(self->unit, 1, write_unit);
    NUMBER(self->is_movable);
    NUMBER(self->code_count);
    NUMBER(self->class_count);
    ITEMS(self->codes, self->code_count, write_code_pointer);
    ITEMS(self->classes, self->class_count, write_class_pointer);
}

WRITER(text_pointer, const char *) { C_TEXT(*self); }
WRITER(constant_pointer, Constant *) { POINTER(*self, builtin_symbol(blob->module, "constant", (*self)->name->bytes)); }

WRITER(word, uint32_t) { NUMBER(*self); }

WRITER(name_index, NameIndex) {
    NUMBER(self->mask);
    ITEMS(self->slots, (size_t)self->mask + 1, write_word);
}

WRITER(extension, Extension) {
    C_TEXT(self->name);
    NUMBER(self->function_count);
    NUMBER(self->class_count);
    NUMBER(self->constant_count);
    ITEMS(self->functions, self->function_count, write_code_pointer);
    ITEMS(self->classes, self->class_count, write_class_pointer);
    ITEMS(self->constants, self->constant_count, write_constant_pointer);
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
    if (*self == &symbols_program(blob->module->symbols)->named_builtins)
        ITEMS(*self, 1, write_extension);
    else
        POINTER(*self, builtin_symbol(blob->module, "extension", folder_of(*self)));
}

// The contents are written through a stand-in, since only the file knows their length.
WRITER(contents, Text) {
    blob->base = self->bytes;
    blob_put_bytes(blob, self->bytes, self->length);
}

static Ir address_of_contents(Module *module, const ShippedFile *file) {
    if (!file->stored_size) return null_pointer(module);
    static Text *contents;
    if (!contents || contents->bytes != file->bytes) {
        contents = NEW(Text);
        *contents = (Text){file->bytes, file->stored_size};
        symbols_reserve_contents(module->symbols, file->path, contents);
    }
    return address_of(module, contents, 1, contents->length + 1, write_contents);
}

WRITER(shipped_file, ShippedFile) {
    STRING(self->path);
    POINTER(self->bytes, address_of_contents(blob->module, self));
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
    ITEMS(self->unit, 1, write_unit);
}

WRITER(shipped_files, ShippedFiles) {
    NUMBER(self->count);
    NUMBER(self->mask);
    ITEMS(self->items, self->count, write_shipped_file);
    ITEMS(self->index, (size_t)self->mask + 1, write_word);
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
    if (self->decompress) POINTER(self->decompress, module_global(blob->module, "shipped_decompress"));
}

SHARED_WRITER(image, Image) {
    const Program *program = symbols_program(blob->module->symbols);
    NUMBER(self->extension_count);
    NUMBER(self->setting_count);
    ITEMS(self->entry, 1, write_unit);
    NUMBER(self->entry_is_file);
    NUMBER(self->hides_releases);
    ITEMS(self->extensions, self->extension_count, write_extension_pointer);
    ITEMS(self->settings, self->setting_count, write_text_pointer);
    if (program->may_load_code) POINTER(self->evaluator, module_global(blob->module, "evaluator"));
    if (program->may_compute_names && !self->php_binary)
        POINTER(self->php_command, module_global(blob->module, "php_command_run"));
    C_TEXT(self->php_binary);
    if (program->knows_php_binary && !self->php_binary)
        POINTER(self->php_server, module_global(blob->module, "development_server_run"));
    if (self->site.root) POINTER(self->site_command, module_global(blob->module, "site_command_run"));
    if (program->may_load_code && blob->module->options->profile_path)
        POINTER(self->recorder, module_global(blob->module, "recorder"));
    NUMBER(self->generated_count);
    ITEMS(self->generated, self->generated_count, write_generated_unit);
    C_TEXT(self->site.root);
    C_TEXT(self->site.front_controller);
    NUMBER(self->site.has_only_controller);
    write_shipped_files(blob, &self->files);
}
