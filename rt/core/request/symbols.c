// rt/core/request/symbols.c: user symbols are in the request's tables, and builtin ones in indexes made at build
// time.
#include "rt/core/request/symbols.h"

#include "rt/core/classes/inheritance.h"

#include <stdlib.h>

#include "core_stubs.h"
#include "rt/core/classes/link.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/host.h"
#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"

typedef struct Name {
    const char *bytes;
    size_t length;
} Name;

static Name without_backslash(const String *name) {
    bool has_backslash = name->bytes[0] == '\\';
    return (Name){name->bytes + has_backslash, name->length - has_backslash};
}

static bool is_spelt(Name name, const String *other, bool is_caseless) {
    if (name.length != other->length) return false;
    return is_caseless ? bytes_equal_caseless(name.bytes, other->bytes, name.length)
                       : !memcmp(name.bytes, other->bytes, name.length);
}

typedef enum SymbolKind { SYMBOL_FUNCTION, SYMBOL_CLASS, SYMBOL_CONSTANT } SymbolKind;

INLINE void *search_extension(const Extension *extension, SymbolKind kind, Name name, uint32_t hash) {
    const NameIndex *index = kind == SYMBOL_FUNCTION ? &extension->function_index
                             : kind == SYMBOL_CLASS  ? &extension->class_index
                                                     : &extension->constant_index;
    for (uint32_t cursor = hash, next; (next = name_index_next(index, hash, &cursor));) {
        if (kind == SYMBOL_FUNCTION && is_spelt(name, extension->functions[next - 1]->function.name, true))
            return extension->functions[next - 1];
        if (kind == SYMBOL_CLASS && is_spelt(name, extension->classes[next - 1]->name, true))
            return extension->classes[next - 1];
        if (kind == SYMBOL_CONSTANT && is_spelt(name, extension->constants[next - 1]->name, false))
            return extension->constants[next - 1];
    }
    return NULL;
}

// Which extension may have a name, by the top of its hash. It is made once a program has looked for enough names to pay
// for it. Each entry is one more than the extension's position, or zero for none.
enum { OWNER_SHIFT = 17, SEVERAL_OWNERS = UINT8_MAX, SEARCHES_BEFORE_OWNERS = 200 };

static PER_PROCESS_ZEROED struct {
    const Extension *const *extensions;
    uint32_t extension_count, search_count;
    uint8_t by_hash[1 << (32 - OWNER_SHIFT)];
} owners;

static void note_owner(const NameIndex *index, uint8_t owner) {
    for (uint32_t i = 0; index->slots && i <= index->mask; i++) {
        uint8_t *entry = &owners.by_hash[index->slots[i] >> OWNER_SHIFT];
        if (index->slots[i]) *entry = *entry && *entry != owner ? SEVERAL_OWNERS : owner;
    }
}

static APART void find_owners(const Image *image) {
    if (owners.extensions) memset(owners.by_hash, 0, sizeof owners.by_hash);
    owners.extensions = image->extensions;
    owners.extension_count = image->extension_count;
    for (uint32_t i = 0; i < image->extension_count; i++) {
        note_owner(&image->extensions[i]->function_index, (uint8_t)(i + 1));
        note_owner(&image->extensions[i]->class_index, (uint8_t)(i + 1));
        note_owner(&image->extensions[i]->constant_index, (uint8_t)(i + 1));
    }
}

INLINE uint32_t owner_of(const Image *image, uint32_t hash) {
    if (UNLIKELY(owners.extensions != image->extensions || owners.extension_count != image->extension_count)) {
        if (++owners.search_count < SEARCHES_BEFORE_OWNERS) return SEVERAL_OWNERS;
        find_owners(image);
    }
    return owners.by_hash[hash >> OWNER_SHIFT];
}

INLINE void *search_builtins(SymbolKind kind, Name name) {
    const Image *image = request.image;
    uint32_t hash = name_hash(name.bytes, name.length), owner = owner_of(image, hash);
    if (owner != SEVERAL_OWNERS) return owner ? search_extension(image->extensions[owner - 1], kind, name, hash) : NULL;
    void *found = NULL;
    for (uint32_t i = 0; !found && i < image->extension_count; i++)
        found = search_extension(image->extensions[i], kind, name, hash);
    return found;
}

Code *builtin_function_find(const char *name, size_t length) {
    Code *found = search_builtins(SYMBOL_FUNCTION, (Name){name, length});
    return found && !function_is_disabled(found->function.name) ? found : NULL;
}

Class *builtin_class_find(const char *name, size_t length) {
    static const char alias[] = "Dom\\DOMException";  // the only builtin class with a second name
    size_t skipped = length == strlen(alias) && bytes_equal_caseless(name, alias, length) ? strlen("Dom\\") : 0;
    Class *found = search_builtins(SYMBOL_CLASS, (Name){name + skipped, length - skipped});
    return found ? class_builtin(found) : NULL;
}

Constant *builtin_constant_find(const char *name, size_t length) {
    Constant *found = search_builtins(SYMBOL_CONSTANT, (Name){name, length});
    // Programs tell a command line by its having STDIN, STDOUT and STDERR.
    bool is_hidden = found && found->compute && request.host->web && strncmp(name, "STD", strlen("STD")) == 0;
    return is_hidden ? NULL : found;
}

// A name that is computed, or used as a callback, is asked for again and again. These hold only what is in the
// executable, which the request may not have declared.
enum { RECENT_COUNT = 256 };
static PER_PROCESS_ZEROED Function *recent_functions[RECENT_COUNT];
static PER_PROCESS_ZEROED Class *recent_classes[RECENT_COUNT];

static APART Function *find_and_note_function(String *name, Function **recent) {
    Name bare = without_backslash(name);
    Function *function = table_find_caseless(request.functions, bare.bytes, bare.length);
    Code *builtin = function ? NULL : builtin_function_find(bare.bytes, bare.length);
    if (builtin) function = &builtin->function;
    if (function && lifetime_is_in_executable(function)) *recent = function;
    return function;
}

Function *function_find(String *name) {
    Function **recent = &recent_functions[string_hash(name) % RECENT_COUNT], *function = *recent;
    bool is_found =
        function && string_equals(function->name, name) &&
        (function_is_builtin(function) ? !function_is_disabled(name) : function->flags & FUNCTION_IS_DECLARED);
    return is_found ? function : find_and_note_function(name, recent);
}

// By exact name, on the lasting heap. Signatures of builtins name classes that the image may not list.
static PER_PROCESS Array *linked_builtins;

void class_note_linked_builtin(Class *class) { table_set(&linked_builtins, class->name, class); }

static APART Class *find_and_note_class(String *name, Class **recent) {
    Name bare = without_backslash(name);
    Class *class = table_find(linked_builtins, name);
    if (!class) class = table_find_caseless(request.classes, bare.bytes, bare.length);
    if (!class) class = builtin_class_find(bare.bytes, bare.length);
    if (class && lifetime_is_in_executable(class)) *recent = class;
    return class;
}

Class *class_find(String *name) {
    Class **recent = &recent_classes[string_hash(name) % RECENT_COUNT], *class = *recent;
    bool is_found = class && (class->flags & CLASS_LINKED) && string_equals(class->name, name);
    return is_found ? class : find_and_note_class(name, recent);
}

// A site declares hundreds of things in every request, and would otherwise spend time on growing these tables.
Value *request_table_place(Array **table, String *name) {
    enum { FIRST_CAPACITY = 32, FIRST_CAPACITY_OF_SITE = 1024 };
    uint32_t file_count = request.image->files.count;
    if (!*table)
        *table = array_new_hashed(request.host->web && file_count > FIRST_CAPACITY_OF_SITE ? FIRST_CAPACITY_OF_SITE
                                                                                           : FIRST_CAPACITY);
    return array_place_name(array_separate(table), name);
}

bool class_add(Class *class) {
    Value *entry = request_table_place(&request.classes, class->declaration->key);
    if (entry->tag == TAG_POINTER) return false;
    *entry = value_pointer(class);
    return true;
}

// With no branches, so that it takes many bytes at a time.
static bool is_class_name(Name name) {
    unsigned char has_other = 0;
    for (size_t i = 0; i < name.length; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        has_other |= ((unsigned char)((byte | 0x20) - 'a') >= 26) & ((unsigned char)(byte - '0') >= 10) &
                     (byte != '_') & (byte != '\\') & (byte < 0x80);
    }
    return name.length > 0 && !has_other;
}

// The names that are being autoloaded, innermost first. With fibers, they need not finish in that order.
typedef struct Autoload {
    struct Autoload *outer;
    String *name;
} Autoload;

static PER_REQUEST Autoload *autoloads;

static Autoload **find_autoload(Name name) {
    Autoload **link = &autoloads;
    while (*link && !is_spelt(name, (*link)->name, true)) link = &(*link)->outer;
    return link;
}

Class *class_load(String *name) {
    Class *class = class_find(name);
    Name bare = without_backslash(name);
    if (class || !request.autoload || !is_class_name(bare) || inheritance_is_announced(bare.bytes, bare.length) ||
        *find_autoload(bare))
        return class;
    Autoload *load = heap_take(sizeof(Autoload));
    *load = (Autoload){autoloads, string_slice(name, name->length - bare.length, bare.length)};
    autoloads = load;
    Object *pending = exception_take();
    class = request.autoload(load->name);
    *find_autoload((Name){load->name->bytes, load->name->length}) = load->outer;
    exception_restore(pending);
    string_release(load->name);
    heap_give(load, sizeof(Autoload));
    return class;
}

Class *class_require(String *name) {
    Class *class = class_load(string_retain(name));  // an autoloader may overwrite the variable that holds it
    if (!class && !has_thrown()) throw_error(CLASS(Error), "Class \"%s\" not found", without_backslash(name).bytes);
    string_release(name);
    return class;
}

bool class_add_alias(String *name, Class *class) {
    if (class_find(name)) return false;
    Name bare = without_backslash(name);
    String *written = string_new(bare.bytes, bare.length), *lower = string_lower(written);
    table_set(&request.classes, lower, class);
    string_release(lower);
    string_release(written);
    return true;
}

static Name last_part(Name name) {
    const char *separator = memrchr(name.bytes, '\\', name.length);
    return separator ? (Name){separator + 1, name.length - (size_t)(separator + 1 - name.bytes)} : name;
}

void function_declare(Code *code, Location location) {
    String *name = code->function.name;
    if (!(code->function.flags & FUNCTION_WAS_DECLARED) && builtin_function_find(name->bytes, name->length))
        fatal_error_at(location, "Cannot redeclare function %s()", name->bytes);
    String *lower = string_lower(name);
    Value *entry = request_table_place(&request.functions, lower);
    const Code *earlier = entry->tag == TAG_POINTER ? ((Function *)entry->pointer)->code : NULL;
    string_release(lower);
    if (earlier)
        fatal_error_at(location, "Cannot redeclare function %s() (previously declared in %s:%u)", name->bytes,
                       earlier->file->bytes, earlier->line);
    *entry = value_pointer(&code->function);
    code->function.flags |= FUNCTION_WAS_DECLARED;
    UNDO_SAVE(code->function.flags);
    code->function.flags |= FUNCTION_IS_DECLARED;
    Name last = last_part(without_backslash(name));
    if (last.length == name->length) return;
    Code *shadowed = builtin_function_find(last.bytes, last.length);
    if (shadowed) shadowed->function.flags |= FUNCTION_WAS_SHADOWED;
    if (code->operations) request.has_unforeseen_function = true;
}

// A constant's namespace is caseless, and its own name is not.
static String *constant_key(const String *name) {
    Name bare = without_backslash(name);
    String *key = string_allocate(bare.length);
    size_t namespace_length = bare.length - last_part(bare).length;
    for (size_t i = 0; i < bare.length; i++)
        key->bytes[i] = i < namespace_length ? ascii_lower(bare.bytes[i]) : bare.bytes[i];
    return key;
}

static PER_PROCESS Constant keywords[] = {
    {.name = FILE_SCOPE_LITERAL("TRUE"), .value.tag = TAG_TRUE},
    {.name = FILE_SCOPE_LITERAL("FALSE"), .value.tag = TAG_FALSE},
    {.name = FILE_SCOPE_LITERAL("NULL"), .value.tag = TAG_NULL},
};

static Constant *find_keyword_constant(const String *key) {
    for (size_t i = 0; i < LENGTH_OF(keywords); i++)
        if (string_equals_caseless(key, keywords[i].name)) return &keywords[i];
    return NULL;
}

static Constant *find_predefined(const String *name, const String *key) {
    Name bare = without_backslash(name);
    Constant *constant = builtin_constant_find(bare.bytes, bare.length);
    return constant ? constant : find_keyword_constant(key);
}

Constant *constant_find(String *name) {
    String *key = memchr(name->bytes, '\\', name->length) ? constant_key(name) : string_retain(name);
    Constant *constant = table_find(request.constants, key);
    if (!constant) constant = find_predefined(name, key);
    if (!constant && string_is(key, "__COMPILER_HALT_OFFSET__")) constant = unit_halt_offset(current_location().file);
    string_release(key);
    return constant;
}

const Value *constant_value(Constant *constant) {
    if (constant->value.tag != TAG_UNDEFINED) return &constant->value;
    UNDO_SAVE(constant->value);
    constant->value = constant->compute();
    return &constant->value;
}

bool constant_is_deprecated(const Constant *constant) { return attributes_find(&constant->attributes, "Deprecated"); }

const Value *constant_use(Constant *constant) {
    static PER_REQUEST const Constant *being_reported;  // its message may mention the constant itself
    if (constant_is_deprecated(constant) && being_reported != constant) {
        const Constant *outer = being_reported;
        String *subject = string_format("Constant %s", constant->name->bytes);
        being_reported = constant;
        raise_deprecated_use(subject->bytes, &constant->attributes, NULL, constant->extension != NULL);
        being_reported = outer;
        string_release(subject);
    }
    return has_thrown() ? NULL : constant_value(constant);
}

static const Value *fetch_class_constant(String *name, size_t class_length, Class *scope, bool is_quiet) {
    String *class_name = string_slice(name, 0, class_length);
    String *member = string_slice(name, class_length + 2, name->length - class_length - 2);
    RelativeClass relative = relative_class_named(class_name);
    Class *class = relative   ? class_relative_to(relative, scope)
                   : is_quiet ? class_load(class_name)
                              : class_require(class_name);
    ClassConstant *constant = class ? class_find_constant(class, member) : NULL;
    const Value *value = NULL;
    if (class && !is_quiet)
        value = class_constant_fetch(class, member, scope);
    else if (constant && class->kind != KIND_TRAIT &&
             member_is_visible(constant->declaration->modifiers, constant->owner, scope))
        value = class_constant_value(constant);
    string_release(class_name);
    string_release(member);
    return value;
}

const Value *constant_fetch(String *name, Class *scope, bool is_quiet) {
    size_t class_length;
    if (name_is_qualified(name, &class_length)) return fetch_class_constant(name, class_length, scope, is_quiet);
    Constant *constant = constant_find(name);
    if (constant) return is_quiet ? constant_value(constant) : constant_use(constant);
    if (!is_quiet) throw_error(CLASS(Error), "Undefined constant \"%s\"", without_backslash(name).bytes);
    return NULL;
}

bool constant_define(String *name, Value value, const Attributes *attributes) {
    String *key = constant_key(name);
    bool is_free = !constant_find(name) && !string_is(name, "__COMPILER_HALT_OFFSET__");
    if (is_free) {
        Constant *constant = heap_allocate(sizeof(Constant));
        *constant = (Constant){.name = string_retain(name), .value = value, .file = current_location().file};
        if (attributes) constant->attributes = *attributes;
        if (constant->attributes.count) code_retain(frame_code(request.frame));
        table_set(&request.constants, key, constant);
    } else {
        raise_warning("Constant %s already defined, this will be an error in PHP 9", key->bytes);
        value_release(value);
    }
    string_release(key);
    return is_free;
}
