// rt/ext/standard/phonetic.c: keys for how English words sound.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

String *php_soundex(String *string) {
    enum { KEY_LENGTH = 4 };
    static const char codes[] = "0123012-02245501262301-202";  // vowels are 0; H and W separate nothing
    char key[KEY_LENGTH] = {'0', '0', '0', '0'}, last = 0;
    for (size_t i = 0, length = 0; i < string->length && length < KEY_LENGTH; i++) {
        if (!byte_is_letter(string->bytes[i])) continue;
        char letter = ascii_upper(string->bytes[i]), code = codes[letter - 'A'];
        if (!length)
            key[length++] = letter;
        else if (code == '-')
            continue;
        else if (code != last && code != '0')
            key[length++] = code;
        last = code;
    }
    return string_new(key, KEY_LENGTH);
}

// A position in an upper-case word.
typedef struct Word {
    const char *start, *at;
} Word;

static bool is_vowel(char letter) { return byte_is_one_of(letter, "AEIOU"); }
static bool softens(char letter) { return byte_is_one_of(letter, "EIY"); }
static char behind(const Word *word, int distance) {
    return (char)(word->at - word->start >= distance ? word->at[-distance] : 0);
}
static bool precedes(const Word *word, const char *letters) {
    return strncmp(word->at + 1, letters, strlen(letters)) == 0;
}

// A sound that also stands for the next `count` letters.
static const char *covering(Word *word, int count, const char *sound) {
    word->at += count;
    return sound;
}

static const char *sound_of_c(Word *word) {
    if (precedes(word, "H")) return covering(word, 1, "X");
    if (!softens(word->at[1])) return "K";
    return covering(word, 1, precedes(word, "IA") ? "X" : behind(word, 1) == 'S' ? "" : "S");
}

static const char *sound_of_g(Word *word) {
    if (precedes(word, "H"))
        return byte_is_one_of(behind(word, 3), "BDH") || behind(word, 4) == 'H' ? "" : covering(word, 1, "F");
    if (precedes(word, "N"))
        return !byte_is_letter(word->at[2]) || (precedes(word, "NED") && !byte_is_letter(word->at[4])) ? "" : "K";
    return softens(word->at[1]) && behind(word, 1) != 'G' ? "J" : "K";
}

static const char *sound_of_t(Word *word) {
    if (precedes(word, "IO") || precedes(word, "IA")) return "X";
    if (precedes(word, "H")) return covering(word, 1, "0");
    return precedes(word, "CH") ? "" : "T";
}

// NULL if the letter stands for itself.
static const char *sound_of_letter(Word *word) {
    char next = word->at[1], last = behind(word, 1);
    switch (*word->at) {
    case 'B': return last == 'M' && !byte_is_letter(next) ? "" : NULL;
    case 'C': return sound_of_c(word);
    case 'D': return next == 'G' && softens(word->at[2]) ? covering(word, 1, "J") : "T";
    case 'G': return sound_of_g(word);
    case 'H': return is_vowel(next) && !byte_is_one_of(last, "CGPST") ? NULL : "";
    case 'K': return last == 'C' ? "" : NULL;
    case 'P': return next == 'H' ? "F" : NULL;
    case 'Q': return "K";
    case 'S': return precedes(word, "IO") || precedes(word, "IA") ? "X" : next == 'H' ? covering(word, 1, "X") : NULL;
    case 'T': return sound_of_t(word);
    case 'V': return "F";
    case 'W':
    case 'Y': return is_vowel(next) ? NULL : "";
    case 'X': return "KS";
    case 'Z': return "S";
    default: return is_vowel(*word->at) ? "" : NULL;
    }
}

// The rules for the start of a word. Returns a sound, or NUL.
static char read_initial(Word *word) {
    char first = word->at[0], next = (char)(first ? word->at[1] : 0);
    bool skips_first =
        (first == 'A' && next == 'E') || (byte_is_one_of(first, "GKP") && next == 'N') || (first == 'W' && next == 'R');
    if (skips_first || (first == 'W' && (next == 'H' || is_vowel(next)))) {
        word->at += 2;
        return (char)(skips_first ? next : first);
    }
    if (first != 'X' && !is_vowel(first)) return '\0';
    word->at++;
    return (char)(first == 'X' ? 'S' : first);
}

String *php_metaphone(String *string, int64_t max_phonemes) {
    if (max_phonemes < 0) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
        return NULL;
    }
    String *upper = string_upper(string);
    Word word = {upper->bytes, upper->bytes};
    Buffer key = {0};
    while (*word.at && !byte_is_letter(*word.at)) word.at++;
    char initial = read_initial(&word);
    if (initial) buffer_add_byte(&key, initial);
    for (; *word.at && (!max_phonemes || key.length < (size_t)max_phonemes); word.at++) {
        if (!byte_is_letter(*word.at) || (*word.at == behind(&word, 1) && *word.at != 'C')) continue;
        const char *sound = sound_of_letter(&word);
        buffer_add(&key, sound ? sound : word.at, sound ? strlen(sound) : 1);
    }
    string_release(upper);
    return buffer_finish(&key);
}
