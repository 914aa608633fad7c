<?php

#[Handlers, NotSerializable]
class IntlBreakIterator implements IteratorAggregate {
    public const int DONE = -1;
    public const int WORD_NONE = 0;
    public const int WORD_NONE_LIMIT = 100;
    public const int WORD_NUMBER = 100;
    public const int WORD_NUMBER_LIMIT = 200;
    public const int WORD_LETTER = 200;
    public const int WORD_LETTER_LIMIT = 300;
    public const int WORD_KANA = 300;
    public const int WORD_KANA_LIMIT = 400;
    public const int WORD_IDEO = 400;
    public const int WORD_IDEO_LIMIT = 500;
    public const int LINE_SOFT = 0;
    public const int LINE_SOFT_LIMIT = 100;
    public const int LINE_HARD = 100;
    public const int LINE_HARD_LIMIT = 200;
    public const int SENTENCE_TERM = 0;
    public const int SENTENCE_TERM_LIMIT = 100;
    public const int SENTENCE_SEP = 100;
    public const int SENTENCE_SEP_LIMIT = 200;

    #[Tentative] public static function createCharacterInstance(?string $locale = null): ?IntlBreakIterator {}
    #[Tentative] public static function createCodePointInstance(): IntlCodePointBreakIterator {}
    #[Tentative] public static function createLineInstance(?string $locale = null): ?IntlBreakIterator {}
    #[Tentative] public static function createSentenceInstance(?string $locale = null): ?IntlBreakIterator {}
    #[Tentative] public static function createTitleInstance(?string $locale = null): ?IntlBreakIterator {}
    #[Tentative] public static function createWordInstance(?string $locale = null): ?IntlBreakIterator {}
    private function __construct() {}
    #[Tentative] public function current(): int {}
    #[Tentative] public function first(): int {}
    #[Tentative] public function following(int $offset): int {}
    #[Tentative] public function getErrorCode(): int {}
    #[Tentative] public function getErrorMessage(): string {}
    #[Tentative] public function getLocale(int $type): string|false {}
    #[Tentative] public function getPartsIterator(#[Unchecked] string $type = IntlPartsIterator::KEY_SEQUENTIAL): IntlPartsIterator {}
    #[Tentative] public function getText(): ?string {}
    #[Tentative] public function isBoundary(int $offset): bool {}
    #[Tentative] public function last(): int {}
    #[Tentative] public function next(?int $offset = null): int {}
    #[Tentative] public function preceding(int $offset): int {}
    #[Tentative] public function previous(): int {}
    #[Tentative] public function setText(string $text): bool {}
    public function getIterator(): Iterator {}
}

#[NotSerializable, Tentative]
class IntlRuleBasedBreakIterator extends IntlBreakIterator {
    public function __construct(string $rules, bool $compiled = false) {}
    public function getBinaryRules(): string|false {}
    public function getRules(): string|false {}
    public function getRuleStatus(): int {}
    public function getRuleStatusVec(): array|false {}
}

#[NotSerializable, Tentative]
class IntlCodePointBreakIterator extends IntlBreakIterator {
    public function getLastCodePoint(): int {}
}

#[NotSerializable, NotCloneable, Tentative]
class IntlPartsIterator extends IntlIterator {
    public const int KEY_SEQUENTIAL = 0;
    public const int KEY_LEFT = 1;
    public const int KEY_RIGHT = 2;

    public function getBreakIterator(): IntlBreakIterator {}
    public function getRuleStatus(): int {}
}
