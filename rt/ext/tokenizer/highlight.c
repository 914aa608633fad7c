// rt/ext/tokenizer/highlight.c: source code as coloured HTML, and without its comments and whitespace.
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/tokenizer/token_list.h"
#include "tokenizer_stubs.h"

// PHP skips a shebang line in every file that it opens as code.
static String *without_shebang(OWNED String *code) {
    const char *end = strncmp(code->bytes, "#!", 2) == 0 ? memchr(code->bytes, '\n', code->length) : NULL;
    if (!end) return code;
    String *rest = string_new(end + 1, code->length - (size_t)(end + 1 - code->bytes));
    string_release(code);
    return rest;
}

// NULL after warning.
static String *read_code(String *path) {
    String *opened_path = NULL;
    String *code = stream_read_file(path, OPEN_USING_INCLUDE_PATH | OPEN_FOR_INCLUDE | OPEN_FOR_COMPILER, &opened_path);
    string_release(opened_path);
    return code ? without_shebang(code) : NULL;
}

// Highlighting

static Setting colour_of(TokenKind kind) {
    if (kind == T_INLINE_HTML) return INI_HIGHLIGHT_HTML;
    if (kind == T_COMMENT || kind == T_DOC_COMMENT) return INI_HIGHLIGHT_COMMENT;
    if (kind == '"' || kind == T_ENCAPSED_AND_WHITESPACE || kind == T_CONSTANT_ENCAPSED_STRING)
        return INI_HIGHLIGHT_STRING;
    bool has_value = kind >= T_LNUMBER && kind <= T_NUM_STRING;
    bool is_magic_constant = kind >= T_LINE && kind <= T_NS_C;
    bool is_tag = kind >= T_OPEN_TAG && kind <= T_CLOSE_TAG;
    return has_value || is_magic_constant || is_tag ? INI_HIGHLIGHT_DEFAULT : INI_HIGHLIGHT_KEYWORD;
}

static void add_as_html(Buffer *html, const String *code, Span span) {
    for (uint32_t i = span.start; i < span.end; i++) {
        switch (code->bytes[i]) {
        case '<': buffer_add_c(html, "&lt;"); break;
        case '>': buffer_add_c(html, "&gt;"); break;
        case '&': buffer_add_c(html, "&amp;"); break;
        case '\t': buffer_add_c(html, "    "); break;
        default: buffer_add_byte(html, code->bytes[i]);
        }
    }
}

// The colour of HTML is that of the whole element, and needs no span.
static void change_colour(Buffer *html, Setting from, Setting to) {
    if (from == to) return;
    if (from != INI_HIGHLIGHT_HTML) buffer_add_c(html, "</span>");
    if (to != INI_HIGHLIGHT_HTML) buffer_add_format(html, "<span style=\"color: %s\">", ini_text(to));
}

static Value highlight(const String *code, bool returns_html) {
    TokenList list = token_list_read(code, READ_EVERYTHING);
    Buffer html = {0};
    Setting colour = INI_HIGHLIGHT_HTML;
    buffer_add_format(&html, "<pre><code style=\"color: %s\">", ini_text(colour));
    VECTOR_FOR_EACH(token, &list.tokens) {
        Setting next = token->kind == T_WHITESPACE ? colour : colour_of(token->kind);
        change_colour(&html, colour, next);
        colour = next;
        add_as_html(&html, code, token->span);
    }
    change_colour(&html, colour, INI_HIGHLIGHT_HTML);
    buffer_add_c(&html, "</code></pre>");
    token_list_free(&list);

    String *result = buffer_finish(&html);
    if (returns_html) return value_string(result);
    output_string(result);
    string_release(result);
    return VALUE_TRUE;
}

Value php_highlight_string(String *code, bool returns_html) { return highlight(code, returns_html); }

Value php_highlight_file(String *path, bool returns_html) {
    String *code = read_code(path);
    if (!code) {
        builtin_warning("Failed opening '%s' for highlighting", path->bytes);
        return VALUE_FALSE;
    }
    Value result = highlight(code, returns_html);
    string_release(code);
    return result;
}

// Stripping

static String *strip(const TokenList *list) {
    Buffer stripped = {0};
    bool follows_space = false;
    bool follows_heredoc = false;
    VECTOR_FOR_EACH(token, &list->tokens) {
        bool is_space = token->kind == T_WHITESPACE;
        if (!follows_heredoc && (token->kind == T_COMMENT || token->kind == T_DOC_COMMENT)) continue;
        if (!is_space)
            buffer_add(&stripped, list->code->bytes + token->span.start, token->span.end - token->span.start);
        if (follows_heredoc)
            buffer_add_byte(&stripped, '\n');
        else if (is_space && !follows_space)
            buffer_add_byte(&stripped, ' ');
        follows_space = is_space || follows_heredoc;
        follows_heredoc = token->kind == T_END_HEREDOC;
    }
    return buffer_finish(&stripped);
}

String *php_php_strip_whitespace(String *path) {
    String *code = read_code(path);
    if (!code) return string_empty();
    TokenList list = token_list_read(code, READ_EVERYTHING);
    String *stripped = strip(&list);
    token_list_free(&list);
    string_release(code);
    return stripped;
}
