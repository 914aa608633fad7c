<?php

declare(heavy=1, needs='libxml');

function xmlwriter_open_uri(#[Path] string $uri): XMLWriter|false {}
function xmlwriter_open_memory(): XMLWriter|false {}
#[Alias('XMLWriter::setIndent')] function xmlwriter_set_indent(XMLWriter $writer, bool $enable): bool {}
#[Alias('XMLWriter::setIndentString')] function xmlwriter_set_indent_string(XMLWriter $writer, string $indentation): bool {}
#[Alias('XMLWriter::startComment')] function xmlwriter_start_comment(XMLWriter $writer): bool {}
#[Alias('XMLWriter::endComment')] function xmlwriter_end_comment(XMLWriter $writer): bool {}
#[Alias('XMLWriter::startAttribute')] function xmlwriter_start_attribute(XMLWriter $writer, string $name): bool {}
#[Alias('XMLWriter::endAttribute')] function xmlwriter_end_attribute(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeAttribute')] function xmlwriter_write_attribute(XMLWriter $writer, string $name, string $value): bool {}
#[Alias('XMLWriter::startAttributeNs')] function xmlwriter_start_attribute_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Alias('XMLWriter::writeAttributeNs')] function xmlwriter_write_attribute_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace, string $value): bool {}
#[Alias('XMLWriter::startElement')] function xmlwriter_start_element(XMLWriter $writer, string $name): bool {}
#[Alias('XMLWriter::endElement')] function xmlwriter_end_element(XMLWriter $writer): bool {}
#[Alias('XMLWriter::fullEndElement')] function xmlwriter_full_end_element(XMLWriter $writer): bool {}
#[Alias('XMLWriter::startElementNs')] function xmlwriter_start_element_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Alias('XMLWriter::writeElement')] function xmlwriter_write_element(XMLWriter $writer, string $name, ?string $content = null): bool {}
#[Alias('XMLWriter::writeElementNs')] function xmlwriter_write_element_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace, ?string $content = null): bool {}
#[Alias('XMLWriter::startPi')] function xmlwriter_start_pi(XMLWriter $writer, string $target): bool {}
#[Alias('XMLWriter::endPi')] function xmlwriter_end_pi(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writePi')] function xmlwriter_write_pi(XMLWriter $writer, string $target, string $content): bool {}
#[Alias('XMLWriter::startCdata')] function xmlwriter_start_cdata(XMLWriter $writer): bool {}
#[Alias('XMLWriter::endCdata')] function xmlwriter_end_cdata(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeCdata')] function xmlwriter_write_cdata(XMLWriter $writer, string $content): bool {}
#[Alias('XMLWriter::text')] function xmlwriter_text(XMLWriter $writer, string $content): bool {}
#[Alias('XMLWriter::writeRaw')] function xmlwriter_write_raw(XMLWriter $writer, string $content): bool {}
#[Alias('XMLWriter::startDocument')] function xmlwriter_start_document(XMLWriter $writer, ?string $version = "1.0", ?string $encoding = null, ?string $standalone = null): bool {}
#[Alias('XMLWriter::endDocument')] function xmlwriter_end_document(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeComment')] function xmlwriter_write_comment(XMLWriter $writer, string $content): bool {}
#[Alias('XMLWriter::startDtd')] function xmlwriter_start_dtd(XMLWriter $writer, string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool {}
#[Alias('XMLWriter::endDtd')] function xmlwriter_end_dtd(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeDtd')] function xmlwriter_write_dtd(XMLWriter $writer, string $name, ?string $publicId = null, ?string $systemId = null, ?string $content = null): bool {}
#[Alias('XMLWriter::startDtdElement')] function xmlwriter_start_dtd_element(XMLWriter $writer, string $qualifiedName): bool {}
#[Alias('XMLWriter::endDtdElement')] function xmlwriter_end_dtd_element(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeDtdElement')] function xmlwriter_write_dtd_element(XMLWriter $writer, string $name, string $content): bool {}
#[Alias('XMLWriter::startDtdAttlist')] function xmlwriter_start_dtd_attlist(XMLWriter $writer, string $name): bool {}
#[Alias('XMLWriter::endDtdAttlist')] function xmlwriter_end_dtd_attlist(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeDtdAttlist')] function xmlwriter_write_dtd_attlist(XMLWriter $writer, string $name, string $content): bool {}
#[Alias('XMLWriter::startDtdEntity')] function xmlwriter_start_dtd_entity(XMLWriter $writer, string $name, bool $isParam): bool {}
#[Alias('XMLWriter::endDtdEntity')] function xmlwriter_end_dtd_entity(XMLWriter $writer): bool {}
#[Alias('XMLWriter::writeDtdEntity')] function xmlwriter_write_dtd_entity(XMLWriter $writer, string $name, string $content, bool $isParam = false, ?string $publicId = null, ?string $systemId = null, ?string $notationData = null): bool {}
#[Alias('XMLWriter::outputMemory')] function xmlwriter_output_memory(XMLWriter $writer, bool $flush = true): string {}
#[Alias('XMLWriter::flush')] function xmlwriter_flush(XMLWriter $writer, bool $empty = true): string|int {}

#[Handlers, NotCloneable]
class XMLWriter {
    #[Tentative] public function openUri(#[Path] string $uri): bool {}
    public static function toUri(#[Path] string $uri): static {}
    #[Tentative] public function openMemory(): bool {}
    public static function toMemory(): static {}
    public static function toStream($stream): static {}
    #[Tentative] public function setIndent(bool $enable): bool {}
    #[Tentative] public function setIndentString(string $indentation): bool {}
    #[Tentative] public function startComment(): bool {}
    #[Tentative] public function endComment(): bool {}
    #[Tentative] public function startAttribute(string $name): bool {}
    #[Tentative] public function endAttribute(): bool {}
    #[Tentative] public function writeAttribute(string $name, string $value): bool {}
    #[Tentative] public function startAttributeNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Tentative] public function writeAttributeNs(?string $prefix, string $name, ?string $namespace, string $value): bool {}
    #[Tentative] public function startElement(string $name): bool {}
    #[Tentative] public function endElement(): bool {}
    #[Tentative] public function fullEndElement(): bool {}
    #[Tentative] public function startElementNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Tentative] public function writeElement(string $name, ?string $content = null): bool {}
    #[Tentative] public function writeElementNs(?string $prefix, string $name, ?string $namespace, ?string $content = null): bool {}
    #[Tentative] public function startPi(string $target): bool {}
    #[Tentative] public function endPi(): bool {}
    #[Tentative] public function writePi(string $target, string $content): bool {}
    #[Tentative] public function startCdata(): bool {}
    #[Tentative] public function endCdata(): bool {}
    #[Tentative] public function writeCdata(string $content): bool {}
    #[Tentative] public function text(string $content): bool {}
    #[Tentative] public function writeRaw(string $content): bool {}
    #[Tentative] public function startDocument(?string $version = "1.0", ?string $encoding = null, ?string $standalone = null): bool {}
    #[Tentative] public function endDocument(): bool {}
    #[Tentative] public function writeComment(string $content): bool {}
    #[Tentative] public function startDtd(string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool {}
    #[Tentative] public function endDtd(): bool {}
    #[Tentative] public function writeDtd(string $name, ?string $publicId = null, ?string $systemId = null, ?string $content = null): bool {}
    #[Tentative] public function startDtdElement(string $qualifiedName): bool {}
    #[Tentative] public function endDtdElement(): bool {}
    #[Tentative] public function writeDtdElement(string $name, string $content): bool {}
    #[Tentative] public function startDtdAttlist(string $name): bool {}
    #[Tentative] public function endDtdAttlist(): bool {}
    #[Tentative] public function writeDtdAttlist(string $name, string $content): bool {}
    #[Tentative] public function startDtdEntity(string $name, bool $isParam): bool {}
    #[Tentative] public function endDtdEntity(): bool {}
    #[Tentative] public function writeDtdEntity(string $name, string $content, bool $isParam = false, ?string $publicId = null, ?string $systemId = null, ?string $notationData = null): bool {}
    #[Tentative] public function outputMemory(bool $flush = true): string {}
    #[Tentative] public function flush(bool $empty = true): string|int {}
}
