#include "rt/sapi/http/secrecy.h"

#include <ctype.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/path.h"
#include "rt/platform/clock.h"
#include "rt/sapi/site/server.h"

bool url_is_hidden(const char *url) {
    for (const char *at = url; (at = strstr(at, "/.")); at++)
        if (!path_after(at, "/.well-known")) return true;
    return false;
}

// .htaccess

typedef enum Verdict { VERDICT_NONE, VERDICT_DENIED, VERDICT_GRANTED, VERDICT_NO_FOLDER } Verdict;

// Takes the words in any case and with any spaces, and gives what follows them, or NULL.
static const char *after_words(const char *line, const char *words) {
    for (line += strspn(line, " \t"); *words; words++) {
        if (*words == ' ' ? !strspn(line, " \t") : ascii_lower(*line) != *words) return NULL;
        line += *words == ' ' ? strspn(line, " \t") : 1;
    }
    return line;
}

static bool says(const char *line, const char *words) {
    const char *rest = after_words(line, words);
    return rest && (!*rest || strchr(" \t\r\n#", *rest));
}

static bool opens_section_for_some(const char *line) {
    const char *files = after_words(line, "<files");
    if (!files) return after_words(line, "<limit") || after_words(line, "<if ");
    files += strspn(files, "Matchm~ \t\"'^.");
    return !(*files == '*' || *files == '+') || files[1 + strspn(files + 1, "$\"' \t")] != '>';
}

// A section for some files or methods does not speak for all. Where a file says both, the denial counts.
static Verdict read_rules(const char *text) {
    Verdict verdict = VERDICT_NONE;
    bool is_for_some = false;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    for (const char *line = text; *line; line += strcspn(line, "\r\n"), line += strspn(line, "\r\n")) {
        if (after_words(line, "</files") || after_words(line, "</limit") || after_words(line, "</if>"))
            is_for_some = false;
        if ((is_for_some |= opens_section_for_some(line))) continue;
        if (says(line, "deny from all") || says(line, "require all denied")) return VERDICT_DENIED;
        if (says(line, "allow from all") || says(line, "require all granted")) verdict = VERDICT_GRANTED;
    }
    return verdict;
}

static Verdict look_at_folder(const char *url, size_t length) {
    char path[PATH_MAX];
    FileStatus status;
    if (!path_format(path, "%s%.*s/.htaccess", server.site.root, (int)length, url)) return VERDICT_NO_FOLDER;
    bool has_rules = disk_stat(path, &status) == 0;
    String *rules = has_rules ? disk_read_file(path) : NULL;
    Verdict verdict = rules ? read_rules(rules->bytes) : has_rules ? VERDICT_DENIED : VERDICT_NONE;
    string_release(rules);
    path_drop_last(path);
    return has_rules || (disk_stat(path, &status) == 0 && mode_is_folder(status.mode)) ? verdict : VERDICT_NO_FOLDER;
}

static Verdict verdict_on_folder(const char *url, size_t length) {
    enum { TRUSTED_MILLISECONDS = 1000, MOST_KEPT = 4096 };
    static PER_PROCESS Array *verdicts;
    static PER_PROCESS uint64_t start;
    uint64_t now = platform_coarse_milliseconds();
    if (!verdicts || now >= start + TRUSTED_MILLISECONDS || array_count(verdicts) >= MOST_KEPT) {
        array_release(verdicts);
        verdicts = array_new_hashed(0);
        start = now;
    }
    const Value *known = array_find_bytes(verdicts, url, length);
    if (known) return (Verdict)known->integer;
    Verdict verdict = look_at_folder(url, length);
    if (verdict == VERDICT_NO_FOLDER) return verdict;  // which may be made at any moment, with its rules
    String *key = string_new(url, length);
    array_set(verdicts, key_name(key), value_int(verdict));
    string_release(key);
    return verdict;
}

bool url_is_denied(const char *url) {
    bool is_denied = false;
    for (const char *slash = url; slash; slash = strchr(slash + 1, '/')) {
        Verdict verdict = verdict_on_folder(url, (size_t)(slash - url));
        if (verdict == VERDICT_NO_FOLDER) break;
        if (verdict != VERDICT_NONE) is_denied = verdict == VERDICT_DENIED;
    }
    return is_denied;
}

// Files.

// As index.php, a.PHP5, view.phtml, config.php.bak and config.php~ are.
static bool has_source_name(const char *path) {
    static const char *const extensions[] = {"php", "phps", "phpt", "pht", "phtml", "phar", "inc"};
    for (const char *dot = strchr(strrchr(path, '/'), '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = 0;
        while (isalpha((unsigned char)dot[1 + length])) length++;
        for (size_t i = 0; i < LENGTH_OF(extensions); i++)
            if (length == strlen(extensions[i]) && strncasecmp(dot + 1, extensions[i], length) == 0) return true;
    }
    return false;
}

// Laravel and Symfony link to folders called `public` elsewhere in the project, and a distribution to other packages.
static bool may_follow_link(const char *real, const char *real_root) {
    char project[PATH_MAX];
    const ShippedFile *file = shipped_find(real, strlen(real));
    if (file && !(file->flags & SHIPPED_PRIVATE) && path_after(real, "/usr/share")) return true;
    path_format(project, "%s", real_root);
    path_drop_last(project);
    const char *rest = *project ? path_after(real, project) : NULL, *below = rest ? strchr(rest + 1, '/') : NULL;
    return below && strstr(below, "/public/") && !url_is_hidden(rest);
}

bool file_is_public(const char *path) {
    String *real = disk_realpath(path),
           *real_root = real && !string_is(real, path) ? disk_realpath(server.site.root) : NULL;
    const ShippedFile *file = real ? shipped_find(real->bytes, real->length) : NULL;
    bool is_public = real && !has_source_name(path) && !has_source_name(real->bytes) && !(file && file->unit);
    if (is_public && !string_is(real, path)) {
        const char *url = real_root ? path_after(real->bytes, real_root->bytes) : NULL;
        is_public = url ? !url_is_hidden(url) && !url_is_denied(url)
                        : real_root && may_follow_link(real->bytes, real_root->bytes);
    }
    string_release(real);
    string_release(real_root);
    return is_public;
}
