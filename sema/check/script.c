#include "sema/check/script.h"

#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"
#include "sema/ir/constants.h"

bool script_knows_encoding(Text name) { return encoding_named(name.bytes, name.length); }

static Text convert(Text text, const Encoding *from, const Encoding *to) {
    if (from == to) return text;
    String *original = string_new(text.bytes, text.length), *converted = mb_text_convert(original, from, to);
    text = text_copy(converted->bytes, converted->length);
    string_release(original);
    string_release(converted);
    return text;
}

// Otherwise a byte of a longer character may look like a quote or a backslash.
static bool can_be_lexed(const Encoding *encoding) {
    const Codec *codec = encoding->codec;
    return codec->extends_ascii && codec != &codec_shift_jis && codec != &codec_double_byte && codec != &codec_gb18030;
}

static const Encoding *marked_encoding(Text text) {
    if (text.length >= 4 && !memcmp(text.bytes, "\xFF\xFE\0\0", 4)) return ENCODING_OF(UTF_32);
    if (text.length >= 4 && !memcmp(text.bytes, "\0\0\xFE\xFF", 4)) return ENCODING_OF(UTF_32);
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF")) return ENCODING_OF(UTF_16);
    return text_starts_with(text, "\xEF\xBB\xBF") ? ENCODING_OF(UTF_8) : NULL;
}

// A declaration comes before any other statement, so that nothing can have been misread by then.
static const Encoding *declared_encoding(const Source *source, ParseOptions options) {
    Tokens all = tokenize_source(source, options), tokens = {0};
    VECTOR_FOR_EACH(token, &all) {
        if (!token_kind_is_trivia(token->kind)) VECTOR_PUSH(&tokens, *token);
    }
    const Encoding *encoding = NULL;
    bool is_declaring = false;
    for (size_t i = 0; i + 2 < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (!is_declaring && token->kind != T_DECLARE && token->kind != ';') break;
        is_declaring = token->kind != ')' && token->kind != ';';
        if (token[2].kind != T_CONSTANT_ENCAPSED_STRING || token[1].kind != '=' ||
            !text_is_caseless(source_text_of(source, token->span), "encoding"))
            continue;
        Text quoted = source_text_of(source, token[2].span);
        const Encoding *named = encoding_named(quoted.bytes + 1, quoted.length - 2);
        if (named) encoding = named;
    }
    return encoding;
}

// NULL if the source is to be taken as it is.
static const Encoding *encoding_of_script(const Script *script) {
    Text text = script->source->text;
    const Encoding *encoding = ini_bool(INI_ZEND_DETECT_UNICODE) ? marked_encoding(text) : NULL;
    if (!encoding) encoding = declared_encoding(script->source, script->options);
    if (encoding || script->options.starts_in_code) return encoding;
    EncodingList candidates = mb_script_encodings();
    return candidates.count > 1 ? encoding_detect((String *[]){literal_intern(text)}, 1, &candidates, false)
           : candidates.count   ? candidates.items[0]
                                : NULL;
}

// Where the internal encoding cannot be lexed, names stay in UTF-8 and only literals are converted, as in PHP.
static void parse_converted(Script *script, const Encoding *written, Diagnostics *diagnostics) {
    const Encoding *internal = mb_configured_encoding(),
                   *lexed = can_be_lexed(internal) ? internal : ENCODING_OF(UTF_8);
    NodeVector literals = {0};
    ParseOptions options = script->options;
    options.literals = &literals;
    script->source = source_new(script->source->path, convert(script->source->text, written, lexed));
    script->tree = parse_source(script->source, options, diagnostics);
    if (!script->tree) return;
    VECTOR_FOR_EACH(literal, &literals) {
        if (node_is(*literal, NODE_STRING)) (*literal)->text = convert((*literal)->text, lexed, internal);
    }
    Node *last = script->tree->count ? node_child(script->tree, script->tree->count - 1) : NULL;
    if (node_is(last, NODE_HALT_COMPILER))
        last->integer = (int64_t)convert(text_slice(script->source->text, 0, last->span.end), lexed, written).length;
}

Script script_parse(const Source *source, SourceKind kind, Diagnostics *diagnostics) {
    Script script = {source, .options = {.short_open_tag = ini_bool(INI_SHORT_OPEN_TAG),
                                         .skip_shebang = kind != SOURCE_EVAL,
                                         .starts_in_code = kind == SOURCE_EVAL}};
    const Encoding *written = ini_bool(INI_ZEND_MULTIBYTE) ? encoding_of_script(&script) : NULL;
    if (written)
        parse_converted(&script, written, diagnostics);
    else
        script.tree = parse_source(source, script.options, diagnostics);
    return script;
}
