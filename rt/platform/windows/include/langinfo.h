// <langinfo.h>, which MinGW lacks, as far as localeconv() needs it of the locale "C".
#pragma once

typedef enum nl_item {
    CODESET,
    DECIMAL_POINT,
    RADIXCHAR = DECIMAL_POINT,
    THOUSANDS_SEP,
    GROUPING,
    INT_CURR_SYMBOL,
    CURRENCY_SYMBOL,
    MON_DECIMAL_POINT,
    MON_THOUSANDS_SEP,
    MON_GROUPING,
    POSITIVE_SIGN,
    NEGATIVE_SIGN,
    _NL_CTYPE_TRANSLIT_TAB_SIZE,  // these five are asked only of an installed locale
    _NL_CTYPE_TRANSLIT_FROM_IDX,
    _NL_CTYPE_TRANSLIT_FROM_TBL,
    _NL_CTYPE_TRANSLIT_TO_IDX,
    _NL_CTYPE_TRANSLIT_TO_TBL,
    INT_FRAC_DIGITS,  // from here on they are numbers, which "C" leaves open
    FRAC_DIGITS,
    P_CS_PRECEDES,
    P_SEP_BY_SPACE,
    N_CS_PRECEDES,
    N_SEP_BY_SPACE,
    P_SIGN_POSN,
    N_SIGN_POSN,
} nl_item;

static inline const char *nl_langinfo(nl_item item) {
    return item == CODESET ? "ANSI_X3.4-1968" : item == DECIMAL_POINT ? "." : item >= INT_FRAC_DIGITS ? "\xFF" : "";
}
