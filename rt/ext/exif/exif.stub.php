<?php

declare(heavy=1);

const EXIF_USE_MBSTRING = 1;

function exif_tagname(int $index): string|false {}
#[OpensUrl] function exif_read_data($file, ?string $required_sections = null, bool $as_arrays = false, bool $read_thumbnail = false): array|false {}
#[OpensUrl] function exif_thumbnail($file, &$width = null, &$height = null, &$image_type = null): string|false {}
#[OpensUrl] function exif_imagetype(#[Path] string $filename): int|false {}
