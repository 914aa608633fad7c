// rt/ext/standard/password.c: crypt() and the password functions, on libxcrypt and libargon2.
#include <argon2.h>
#include <crypt.h>
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/random/generator.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// libxcrypt knows more methods than PHP does.
static bool is_known_setting(const char *setting) {
    return setting[0] != '$' || setting[1] == '2' || (byte_is_one_of(setting[1], "156") && setting[2] == '$');
}

// NULL if the setting is invalid.
static String *run_crypt(const char *password, const char *setting) {
    enum { BCRYPT_KEY_SIZE = 72 };
    if (!is_known_setting(setting)) return NULL;
    // The library refuses very long passwords, even for a method that reads only their start.
    String *key =
        string_new(password, strncmp(setting, "$2", 2) == 0 ? strnlen(password, BCRYPT_KEY_SIZE) : strlen(password));
    struct crypt_data *work = heap_allocate_zeroed(sizeof *work);
    const char *hash = crypt_rn(key->bytes, setting, work, sizeof *work);
    String *result = hash ? string_from_c(hash) : NULL;
    heap_free(work);
    string_release(key);
    return result;
}

String *php_crypt(String *string, String *salt) {
    String *hash = run_crypt(string->bytes, salt->bytes);
    return hash ? hash : string_from_c(strncmp(salt->bytes, "*0", 2) == 0 ? "*1" : "*0");
}

typedef enum Method { BCRYPT, ARGON2I, ARGON2ID, NO_METHOD } Method;
static const char *const identifiers[] = {"2y", "argon2i", "argon2id"};

typedef struct Recipe {
    Method method;
    int64_t cost, memory, time, threads;  // the first for bcrypt, the others for Argon2
} Recipe;

static Method method_named(Value algorithm) {
    if (algorithm.tag == TAG_NULL) return BCRYPT;
    if (algorithm.tag == TAG_INT)
        return algorithm.bits > NO_METHOD ? NO_METHOD : algorithm.bits ? (Method)(algorithm.bits - 1) : BCRYPT;
    Method method = BCRYPT;
    while (method < NO_METHOD && !string_is(algorithm.string, identifiers[method])) method++;
    return method;
}

static int64_t option(const Array *options, const char *name, int64_t otherwise) {
    const Value *value = array_find_c(options, name);
    return value ? value_to_int(*value) : otherwise;
}

static Recipe recipe_from_options(Method method, const Array *options) {
    if (method == BCRYPT)
        return (Recipe){.method = method, .cost = option(options, "cost", CONSTANT_PASSWORD_BCRYPT_DEFAULT_COST)};
    Recipe recipe = {.method = method};
    recipe.memory = option(options, "memory_cost", CONSTANT_PASSWORD_ARGON2_DEFAULT_MEMORY_COST);
    recipe.time = option(options, "time_cost", CONSTANT_PASSWORD_ARGON2_DEFAULT_TIME_COST);
    recipe.threads = option(options, "threads", CONSTANT_PASSWORD_ARGON2_DEFAULT_THREADS);
    return recipe;
}

static int64_t number_after(const String *hash, const char *label) {
    const char *found = strstr(hash->bytes, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

static Recipe recipe_of_hash(const String *hash) {
    enum { BCRYPT_HASH_LENGTH = 60 };
    if (hash->length == BCRYPT_HASH_LENGTH && strncmp(hash->bytes, "$2y$", 4) == 0)
        return (Recipe){.method = BCRYPT, .cost = number_after(hash, "$2y$")};
    Method method = strncmp(hash->bytes, "$argon2i$", 9) == 0     ? ARGON2I
                    : strncmp(hash->bytes, "$argon2id$", 10) == 0 ? ARGON2ID
                                                                  : NO_METHOD;
    return (Recipe){method, 0, number_after(hash, "$m="), number_after(hash, ",t="), number_after(hash, ",p=")};
}

static argon2_type argon2_type_of(Method method) { return method == ARGON2I ? Argon2_i : Argon2_id; }

enum { SALT_SIZE = 16 };

static String *hash_with_bcrypt(const String *password, Recipe recipe, const char *salt) {
    char setting[CRYPT_GENSALT_OUTPUT_SIZE];
    if (string_has_nul(password))
        throw_error(CLASS(ValueError), "Bcrypt password must not contain null character");
    else if (recipe.cost < 4 || recipe.cost > 31)
        throw_error(CLASS(ValueError), "Invalid bcrypt cost parameter specified: %" PRId64, recipe.cost);
    else if (crypt_gensalt_rn("$2y$", (unsigned long)recipe.cost, salt, SALT_SIZE, setting, sizeof setting))
        return run_crypt(password->bytes, setting);
    return NULL;
}

static String *hash_with_argon2(const String *password, Recipe recipe, const char *salt) {
    enum { DIGEST_SIZE = 32 };
    const char *problem = recipe.memory < ARGON2_MIN_MEMORY || recipe.memory > UINT32_MAX
                              ? "Memory cost is outside of allowed memory range"
                          : recipe.time < ARGON2_MIN_TIME || recipe.time > UINT32_MAX
                              ? "Time cost is outside of allowed time range"
                          : recipe.threads < 1 || recipe.threads > ARGON2_MAX_LANES ? "Invalid number of threads"
                                                                                    : NULL;
    if (!problem) {
        char hash[256];
        int status = argon2_hash((uint32_t)recipe.time, (uint32_t)recipe.memory, (uint32_t)recipe.threads,
                                 password->bytes, password->length, salt, SALT_SIZE, NULL, DIGEST_SIZE, hash,
                                 sizeof hash, argon2_type_of(recipe.method), ARGON2_VERSION_NUMBER);
        if (status == ARGON2_OK) return string_from_c(hash);
        problem = argon2_error_message(status);
    }
    throw_error(CLASS(ValueError), "%s", problem);
    return NULL;
}

String *php_password_hash(String *password, Value algorithm, Array *options) {
    Method method = method_named(algorithm);
    if (method == NO_METHOD) {
        throw_argument_error(CLASS(ValueError), 2, "must be a valid password hashing algorithm");
        return NULL;
    }
    Recipe recipe = recipe_from_options(method, options);
    if (array_find_c(options, "salt"))
        builtin_warning("The \"salt\" option has been ignored, since providing a custom salt is no longer supported");
    char salt[SALT_SIZE];
    if (!random_secure_fill(salt, sizeof salt)) return NULL;
    String *hash = (method == BCRYPT ? hash_with_bcrypt : hash_with_argon2)(password, recipe, salt);
    if (!hash && !has_thrown()) throw_error(CLASS(Error), "Password hashing failed for unknown reason");
    return hash;
}

bool php_password_verify(String *password, String *hash) {
    Method method = recipe_of_hash(hash).method;
    if (method == ARGON2I || method == ARGON2ID)
        return argon2_verify(hash->bytes, password->bytes, password->length, argon2_type_of(method)) == ARGON2_OK;
    String *computed = run_crypt(password->bytes, hash->bytes);
    bool is_right = computed && secrets_equal(hash, computed);
    string_release(computed);
    return is_right;
}

bool php_password_needs_rehash(String *hash, Value algorithm, Array *options) {
    Method method = method_named(algorithm);
    if (method == NO_METHOD) {
        builtin_warning("Unknown password hashing algorithm: %" PRId64,
                        algorithm.tag == TAG_INT ? algorithm.integer : 0);
        return false;
    }
    Recipe old = recipe_of_hash(hash);
    if (old.method != method) return true;
    Recipe new = recipe_from_options(method, options);
    return old.cost != new.cost || old.memory != new.memory || old.time != new.time || old.threads != new.threads;
}

Array *php_password_get_info(String *hash) {
    Recipe recipe = recipe_of_hash(hash);
    Array *info = array_new_hashed(3), *options = array_new_hashed(3);
    if (recipe.method == BCRYPT) {
        array_set_c(options, "cost", value_int(recipe.cost));
    } else if (recipe.method != NO_METHOD) {
        array_set_c(options, "memory_cost", value_int(recipe.memory));
        array_set_c(options, "time_cost", value_int(recipe.time));
        array_set_c(options, "threads", value_int(recipe.threads));
    }
    const char *identifier = recipe.method == NO_METHOD ? NULL : identifiers[recipe.method];
    array_set_c(info, "algo", identifier ? value_from_c(identifier) : VALUE_NULL);
    array_set_c(info, "algoName",
                value_from_c(recipe.method == BCRYPT ? "bcrypt"
                             : identifier            ? identifier
                                                     : "unknown"));
    array_set_c(info, "options", value_array(options));
    return info;
}

Array *php_password_algos(void) {
    Array *list = array_new(NO_METHOD);
    for (Method method = BCRYPT; method < NO_METHOD; method++) array_append(list, value_from_c(identifiers[method]));
    return list;
}
