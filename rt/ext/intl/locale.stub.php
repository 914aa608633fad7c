<?php

const ULOC_ACTUAL_LOCALE = 0;
const ULOC_VALID_LOCALE = 1;

#[Alias('Locale::getDefault')] function locale_get_default(): string {}
#[Alias('Locale::setDefault')] function locale_set_default(#[Path] string $locale): true {}
#[Alias('Locale::getPrimaryLanguage')] function locale_get_primary_language(#[Path] string $locale): ?string {}
#[Alias('Locale::getScript')] function locale_get_script(#[Path] string $locale): ?string {}
#[Alias('Locale::getRegion')] function locale_get_region(#[Path] string $locale): ?string {}
#[Alias('Locale::getKeywords')] function locale_get_keywords(#[Path] string $locale): array|false|null {}
#[Alias('Locale::getDisplayScript')] function locale_get_display_script(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayRegion')] function locale_get_display_region(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayName')] function locale_get_display_name(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayLanguage')] function locale_get_display_language(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayVariant')] function locale_get_display_variant(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
#[Alias('Locale::composeLocale')] function locale_compose(array $subtags): string|false {}
#[Alias('Locale::parseLocale')] function locale_parse(#[Path] string $locale): ?array {}
#[Alias('Locale::getAllVariants')] function locale_get_all_variants(#[Path] string $locale): ?array {}
#[Alias('Locale::filterMatches')] function locale_filter_matches(#[Path] string $languageTag, #[Path] string $locale, bool $canonicalize = false): ?bool {}
#[Alias('Locale::canonicalize')] function locale_canonicalize(#[Path] string $locale): ?string {}
#[Alias('Locale::lookup')] function locale_lookup(array $languageTag, #[Path] string $locale, bool $canonicalize = false, #[Path] ?string $defaultLocale = null): ?string {}
#[Alias('Locale::acceptFromHttp')] function locale_accept_from_http(string $header): string|false {}
#[Alias('Locale::isRightToLeft')] function locale_is_right_to_left(#[Path] string $locale): bool {}
#[Alias('Locale::addLikelySubtags')] function locale_add_likely_subtags(#[Path] string $locale): string|false {}
#[Alias('Locale::minimizeSubtags')] function locale_minimize_subtags(#[Path] string $locale): string|false {}

class Locale {
    public const int ACTUAL_LOCALE = 0;
    public const int VALID_LOCALE = 1;
    public const null DEFAULT_LOCALE = null;
    public const string LANG_TAG = 'language';
    public const string EXTLANG_TAG = 'extlang';
    public const string SCRIPT_TAG = 'script';
    public const string REGION_TAG = 'region';
    public const string VARIANT_TAG = 'variant';
    public const string GRANDFATHERED_LANG_TAG = 'grandfathered';
    public const string PRIVATE_TAG = 'private';

    #[Tentative] public static function getDefault(): string {}
    #[Tentative] public static function setDefault(#[Path] string $locale): true {}
    #[Tentative] public static function getPrimaryLanguage(#[Path] string $locale): ?string {}
    #[Tentative] public static function getScript(#[Path] string $locale): ?string {}
    #[Tentative] public static function getRegion(#[Path] string $locale): ?string {}
    #[Tentative] public static function getKeywords(#[Path] string $locale): array|false|null {}
    #[Tentative] public static function getDisplayScript(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
    #[Tentative] public static function getDisplayRegion(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
    #[Tentative] public static function getDisplayName(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
    #[Tentative] public static function getDisplayLanguage(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
    #[Tentative] public static function getDisplayVariant(#[Path] string $locale, #[Path] ?string $displayLocale = null): string|false {}
    #[Tentative] public static function composeLocale(array $subtags): string|false {}
    #[Tentative] public static function parseLocale(#[Path] string $locale): ?array {}
    #[Tentative] public static function getAllVariants(#[Path] string $locale): ?array {}
    #[Tentative] public static function filterMatches(#[Path] string $languageTag, #[Path] string $locale, bool $canonicalize = false): ?bool {}
    #[Tentative] public static function lookup(array $languageTag, #[Path] string $locale, bool $canonicalize = false, #[Path] ?string $defaultLocale = null): ?string {}
    #[Tentative] public static function canonicalize(#[Path] string $locale): ?string {}
    #[Tentative] public static function acceptFromHttp(string $header): string|false {}
    public static function isRightToLeft(#[Path] string $locale): bool {}
    public static function addLikelySubtags(#[Path] string $locale): string|false {}
    public static function minimizeSubtags(#[Path] string $locale): string|false {}
}
