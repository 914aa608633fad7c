# Debian's archive also has TIFF, HEIF, AVIF and XPM, each in a member of its own that nothing here refers to.
use_libraries(${extension_target} gd freetype png16 jpeg webp avif aom brotlidec brotlicommon z)
